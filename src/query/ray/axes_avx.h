/* Vectors of four doubles that hold x, y, z and z again. Include a lanes_*.h first. */
#ifndef TSI_QUERY_RAY_AXES_AVX_H
#define TSI_QUERY_RAY_AXES_AVX_H

LANE_CALL __m256d load_axes(const double *axes)
{
    return _mm256_blend_pd(_mm256_broadcast_sd(axes + 2),
                           _mm256_castpd128_pd256(_mm_loadu_pd(axes)), 3);
}

/* The two halves of a ray or a box. */
LANE_CALL __m256d first_three(const void *six_doubles)
{
    return _mm256_permute_pd(_mm256_loadu_pd(six_doubles), 2);
}

LANE_CALL __m256d last_three(const void *six_doubles)
{
    const double *last_four = (const double *)six_doubles + 2;
    return _mm256_permute4x64_pd(_mm256_loadu_pd(last_four), _MM_SHUFFLE(3, 3, 2, 1));
}

LANE_CALL __m256d most_of_axes(__m256d a)
{
    a = _mm256_max_pd(a, _mm256_permute_pd(a, 5));
    return _mm256_max_pd(a, _mm256_permute2f128_pd(a, a, 1));
}

LANE_CALL __m256d equal_axes(__m256d a, __m256d b)
{
    return _mm256_cmp_pd(a, b, _CMP_EQ_OQ);
}

#endif
