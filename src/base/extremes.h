/* The lesser and greater of two numbers. Unlike fmin and fmax, these are one instruction. */
#ifndef TSI_BASE_EXTREMES_H
#define TSI_BASE_EXTREMES_H

static inline double tsi_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double tsi_greater(double a, double b)
{
    return a > b ? a : b;
}

#endif
