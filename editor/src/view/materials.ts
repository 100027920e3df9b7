// The shaders of blocks and of the ground. Colours stay in sRGB throughout. A software renderer
// runs both sides of every branch, so what is seldom needed is left out when compiling.
import { ShaderMaterial, Vector2, Vector4 } from 'three';
import { FINISHES, MARKS } from '../protocol';
import { FIRST_STRETCHED, PERIOD, makePatterns, meansOf, secondColours } from './patterns';
import { SUN, SUN_FRAGMENT, SUN_VERTEX, type Sun } from './sun';
import { UNPACK_VERTEX } from './vertex';

const CELL_LINES = /* glsl */ `
  /* 1 on the lines between cells, fading before they crowd together. */
  float cellLines(vec2 at) {
    vec2 pixel = fwidth(at);
    vec2 away = abs(fract(at + .5) - .5) / pixel;
    return max(1. - min(away.x, away.y), 0.) * max(1. - 5. * max(pixel.x, pixel.y), 0.);
  }`;

/** What is the same all over a face. `second.a` is the layer of its pattern. */
const coat = (qualifier: string) => /* glsl */ `
  ${qualifier} vec4 base, second, light;
  #ifdef STRIPES
    ${qualifier} vec4 stripe;
  #endif`;

/** Sets the coat and the position. */
const PLACE_VERTEX = /* glsl */ `
  ${UNPACK_VERTEX}
  ${SUN_VERTEX}
  uniform vec3 secondColours[${FINISHES.length}];
  uniform int shownMarks;

  void placeVertex() {
    int face = faceOf(), axis = face >> 1;
    vec3 normal = vec3(axis == 2, axis == 0, axis == 1) * float((face & 1) * 2 - 1);
    normal /= modelMatrix[1][1]; /* a block long, in steps */
    base = colourOf();
    second = vec4(secondColours[finishOf()], 2 * finishOf() + int(face == 1));

    vec3 turned = mat3(modelMatrix) * normal;
    float sky = .66 + .09 * turned.y + .035 * turned.x;
    light = vec4(sky * vec3(.96, .99, 1.08), .4 * max(dot(turned, vec3(${SUN.toArray()})), 0.));

    int marks = marksOf() & shownMarks;
    if ((marks & ${MARKS.multiBlock}) != 0) base.rgb = mix(base.rgb, vec3(.2, .85, 1.), .5);
    #ifdef STRIPES
    stripe = (marks & ${MARKS.unknown}) != 0 ? vec4(1., .3, .85, .7)
        : (marks & ${MARKS.estimated}) != 0 ? vec4(1., .72, .1, .8)
        : (marks & ${MARKS.painted}) != 0 ? vec4(1., 1., 1., .12) : vec4(0.);
    #endif
    placeInSun(inSteps(), normal);
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(inSteps(), 1.));
  }`;

const SHADE = /* glsl */ `
  const float MEAN_HATCHING = .4;
  bool isHole(vec4 texel) { return texel.a < .2; }
  vec3 shade(vec4 texel, float hatching, float sunlight) {
    vec3 colour = mix(base.rgb, second.rgb, texel.g) * 2. * texel.r;
    #ifdef STRIPES
      colour = mix(colour, stripe.rgb, stripe.a * hatching);
    #endif
    return colour * mix(light.rgb + light.a * sunlight * vec3(1.1, 1., .8), vec3(1.05), texel.b);
  }`;

const BLOCK_VERTEX = /* glsl */ `
  ${coat('flat out')}
  ${PLACE_VERTEX}
  out vec3 place; /* on the face, in blocks, and then the pattern's height */

  void main() {
    placeVertex();
    int axis = faceOf() >> 1;
    vec3 point = modelMatrix[1][1] * inSteps();
    place.xy = axis == 0 ? point.xz : axis == 1 ? point.xy : point.zy;
    bool isStretched = axis != 0 && finishOf() >= ${FIRST_STRETCHED};
    place.z = isStretched ? .01 + .98 * float(isUpper()) : place.y / ${PERIOD}.;
  }`;

const BLOCK_FRAGMENT = /* glsl */ `
  ${coat('flat in')}
  ${SHADE}
  ${SUN_FRAGMENT}
  ${CELL_LINES}
  uniform highp sampler2DArray patterns;
  uniform float lineStrength;
  uniform vec4 tint;
  uniform float opacity;
  in vec3 place;

  /* Stripes, which blend to an even tint in the distance. */
  float hatching(float at) {
    float pixel = fwidth(at);
    float sharp = clamp((.14 - abs(fract(at) - .5)) / pixel + .5, 0., 1.);
    return mix(sharp, MEAN_HATCHING, min(2. * pixel, 1.));
  }

  void main() {
    vec4 texel = texture(patterns, vec3(place.x / ${PERIOD}., place.z, second.a));
    vec3 colour = shade(texel, hatching(2. * (place.x + place.y)), sunlight());
    colour *= 1. - lineStrength * cellLines(place.xy);
    if (isHole(texel)) discard;
    #ifdef OPAQUE
      gl_FragColor = vec4(colour, 1.);
    #else
      float alpha = base.a < 1. ? min(2. * texel.a * base.a, 1.) : 1.;
      gl_FragColor = vec4(mix(colour, tint.rgb, tint.a), alpha * opacity);
    #endif
  }`;

/** Far off, a face has one colour in the sun and one out of it, so its pixels need little work. */
const distantColours = (qualifier: string) => /* glsl */ `
  ${qualifier} vec3 sunlit;
  #ifdef SHADOWS
    ${qualifier} vec3 shaded;
  #endif`;

const DISTANT_VERTEX = /* glsl */ `
  ${coat('')}
  ${distantColours('flat out')}
  ${PLACE_VERTEX}
  ${SHADE}
  uniform vec4 meanTexels[${2 * FINISHES.length}];

  void main() {
    placeVertex();
    vec4 texel = meanTexels[int(second.a)];
    sunlit = shade(texel, MEAN_HATCHING, 1.);
    #ifdef SHADOWS
      shaded = shade(texel, MEAN_HATCHING, 0.);
    #endif
    if (isHole(texel)) gl_Position = vec4(2., 2., 2., 1.);
  }`;

const DISTANT_FRAGMENT = /* glsl */ `
  ${distantColours('flat in')}
  ${SUN_FRAGMENT}
  void main() {
    #ifdef SHADOWS
      gl_FragColor = vec4(mix(shaded, sunlit, sunlight()), 1.);
    #else
      gl_FragColor = vec4(sunlit, 1.);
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
  /** Stands in for `opaque` where patterns are too small to be seen. */
  readonly distant: ShaderMaterial;
  readonly seeThrough: ShaderMaterial;
  /** Of a piece that is about to be pasted. */
  readonly ghost: ShaderMaterial;
  readonly ground: ShaderMaterial;

  constructor(sun: Sun, isSoftware: boolean) {
    const patterns = makePatterns(isSoftware);
    const shared = {
      ...sun.uniforms,
      ...this.uniforms,
      patterns: { value: patterns },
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
    this.distant = new ShaderMaterial({
      vertexShader: DISTANT_VERTEX,
      fragmentShader: DISTANT_FRAGMENT,
      uniforms: { ...shared, meanTexels: { value: meansOf(patterns) } },
    });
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
    this.define('SHADOWS', false);
    this.define('STRIPES', false);
  }

  /** Takes bits of `MARKS`. */
  showMarks(marks: number): void {
    this.uniforms.shownMarks.value = marks;
    this.define('STRIPES', (marks & ~MARKS.multiBlock) !== 0);
  }

  /** A material keeps each program that it has compiled, so switching back costs nothing. */
  define(part: 'SHADOWS' | 'STRIPES', isOn: boolean): void {
    for (const material of [this.opaque, this.distant, this.seeThrough, this.ghost, this.ground]) {
      if (material.defines[part] === isOn) continue;
      material.defines[part] = isOn;
      material.needsUpdate = true;
    }
  }
}
