// The shaders of blocks and of the ground. Colours stay in sRGB throughout. A software renderer
// runs both sides of every branch, so what is seldom needed is left out when compiling.
import { ShaderMaterial, Vector2, Vector4 } from 'three';
import { FINISHES, MARKS } from '../protocol';
import { FIRST_STRETCHED, PERIOD, makePatterns, secondColours } from './patterns';
import { SUN, SUN_FRAGMENT, SUN_VERTEX, type Sun } from './sun';

const CELL_LINES = /* glsl */ `
  /* 1 on the lines between cells, fading before they crowd together. */
  float cellLines(vec2 at) {
    vec2 pixel = fwidth(at);
    vec2 away = abs(fract(at + .5) - .5) / pixel;
    return max(1. - min(away.x, away.y), 0.) * max(1. - 5. * max(pixel.x, pixel.y), 0.);
  }`;

const BLOCK_VERTEX = /* glsl */ `
  ${SUN_VERTEX}
  uniform vec3 secondColours[${FINISHES.length}];
  uniform int shownMarks;
  in vec2 coat; /* the colour and the look of a \`Surface\` */
  out vec3 place; /* on the face, in blocks, and then the pattern's height */
  flat out vec4 base, second, light;
  #ifdef STRIPES
    flat out vec4 stripe;
  #endif

  void main() {
    int colour = int(coat.x), look = int(coat.y);
    int face = look >> 8 & 7, finish = look >> 11 & 15, axis = face >> 1;
    vec3 normal = vec3(axis == 2, axis == 0, axis == 1) * float((face & 1) * 2 - 1);
    place.xy = axis == 0 ? position.xz : axis == 1 ? position.xy : position.zy;
    bool isStretched = axis != 0 && finish >= ${FIRST_STRETCHED};
    place.z = isStretched ? .01 + .98 * float(look >> 19) : place.y / ${PERIOD}.;
    base = vec4(ivec4(colour >> 16, colour >> 8, colour, look) & 255) / 255.;
    second = vec4(secondColours[finish], 2 * finish + int(face == 1));

    vec3 turned = mat3(modelMatrix) * normal;
    float sky = .66 + .09 * turned.y + .035 * turned.x;
    light = vec4(sky * vec3(.96, .99, 1.08), .4 * max(dot(turned, vec3(${SUN.toArray()})), 0.));

    int marks = look >> 15 & shownMarks;
    if ((marks & ${MARKS.multiBlock}) != 0) base.rgb = mix(base.rgb, vec3(.2, .85, 1.), .5);
    #ifdef STRIPES
    stripe = (marks & ${MARKS.unknown}) != 0 ? vec4(1., .3, .85, .7)
        : (marks & ${MARKS.estimated}) != 0 ? vec4(1., .72, .1, .8)
        : (marks & ${MARKS.painted}) != 0 ? vec4(1., 1., 1., .12) : vec4(0.);
    #endif
    placeInSun(position, normal);
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.));
  }`;

const BLOCK_FRAGMENT = /* glsl */ `
  ${SUN_FRAGMENT}
  ${CELL_LINES}
  uniform highp sampler2DArray patterns;
  uniform float lineStrength;
  uniform vec4 tint;
  uniform float opacity;
  in vec3 place;
  flat in vec4 base, second, light;
  #ifdef STRIPES
    flat in vec4 stripe;
  #endif

  /* Stripes, which blend to an even tint in the distance. */
  float hatching(float at) {
    float pixel = fwidth(at);
    return mix(clamp((.14 - abs(fract(at) - .5)) / pixel + .5, 0., 1.), .4, min(2. * pixel, 1.));
  }

  void main() {
    vec4 texel = texture(patterns, vec3(place.x / ${PERIOD}., place.z, second.a));
    vec3 colour = mix(base.rgb, second.rgb, texel.g) * 2. * texel.r;
    #ifdef STRIPES
      colour = mix(colour, stripe.rgb, stripe.a * hatching(2. * (place.x + place.y)));
    #endif
    colour *= 1. - lineStrength * cellLines(place.xy);
    colour *= mix(light.rgb + light.a * sunlight() * vec3(1.1, 1., .8), vec3(1.05), texel.b);
    if (texel.a < .2) discard;
    #ifdef OPAQUE
      gl_FragColor = vec4(colour, 1.);
    #else
      float alpha = base.a < 1. ? min(2. * texel.a * base.a, 1.) : 1.;
      gl_FragColor = vec4(mix(colour, tint.rgb, tint.a), alpha * opacity);
    #endif
  }`;

const GROUND_VERTEX = /* glsl */ `
  ${SUN_VERTEX}
  out vec2 place;
  void main() {
    place = position.xz;
    placeInSun(position, vec3(0., 1., 0.));
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1.));
  }`;

const GROUND_FRAGMENT = /* glsl */ `
  ${SUN_FRAGMENT}
  ${CELL_LINES}
  uniform vec2 size;
  uniform float margin;
  uniform vec4 fill;
  uniform bool isDug; /* the build reaches below the ground, which must not cover it */
  in vec2 place;

  void main() {
    float outside = length(max(max(-place, place - size), 0.));
    float dark = .14 * cellLines(place) + .2 * cellLines(place / 16.) + .22 * (1. - sunlight());
    float alpha = fill.a + dark * (1. - fill.a);
    vec3 colour = mix(fill.rgb, vec3(.13, .2, .32), dark / max(alpha, .001));
    alpha *= isDug && outside == 0. ? 0. : 1. - smoothstep(.3, 1., outside / margin);
    gl_FragColor = vec4(colour, alpha);
  }`;

export class Materials {
  readonly uniforms = {
    shownMarks: { value: 0 },
    lineStrength: { value: 0 },
  };
  readonly opaque: ShaderMaterial;
  readonly seeThrough: ShaderMaterial;
  /** Of a piece that is about to be pasted. */
  readonly ghost: ShaderMaterial;
  readonly ground: ShaderMaterial;

  constructor(sun: Sun, isSoftware: boolean) {
    const shared = {
      ...sun.uniforms,
      ...this.uniforms,
      patterns: { value: makePatterns(isSoftware) },
      secondColours: { value: secondColours },
    };
    const blocks = (transparent: boolean, opacity = 1, tint = new Vector4(0, 0, 0, 0)) =>
      new ShaderMaterial({
        vertexShader: BLOCK_VERTEX,
        fragmentShader: BLOCK_FRAGMENT,
        uniforms: { ...shared, opacity: { value: opacity }, tint: { value: tint } },
        transparent,
      });
    this.opaque = blocks(false);
    this.seeThrough = blocks(true);
    this.seeThrough.depthWrite = false;
    this.ghost = blocks(true, 0.8, new Vector4(0.4, 0.75, 1, 0.3));
    this.ground = new ShaderMaterial({
      vertexShader: GROUND_VERTEX,
      fragmentShader: GROUND_FRAGMENT,
      uniforms: {
        ...sun.uniforms,
        size: { value: new Vector2() },
        margin: { value: 1 },
        isDug: { value: false },
        fill: { value: new Vector4() },
      },
      transparent: true,
      depthWrite: false,
    });
  }

  /** Takes bits of `MARKS`. */
  showMarks(marks: number): void {
    this.uniforms.shownMarks.value = marks;
    this.define('STRIPES', (marks & ~MARKS.multiBlock) !== 0);
  }

  /** A material keeps each program that it has compiled, so switching back costs nothing. */
  define(part: 'SHADOWS' | 'STRIPES', isOn: boolean): void {
    for (const material of [this.opaque, this.seeThrough, this.ghost, this.ground]) {
      if (material.defines[part] === isOn) continue;
      material.defines[part] = isOn;
      material.needsUpdate = true;
    }
  }
}
