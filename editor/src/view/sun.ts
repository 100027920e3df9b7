// The sun's shadows. They are drawn again when the build changes, not for every frame.
import { type Camera, DepthTexture, LessEqualCompare, LinearFilter, Matrix4 } from 'three';
import { ShaderMaterial, OrthographicCamera, type Scene, type Sphere, Vector3 } from 'three';
import { RedFormat, WebGLRenderTarget, type WebGLRenderer } from 'three';
import { FINISHES } from '../protocol';
import { UNPACK_VERTEX } from './vertex';

const SIDE = 2048;
/** The layer of the opaque surfaces, which alone cast shadows. */
export const OPAQUE = 1;
/** Towards the sun, in the view's axes: high in the south-west. */
export const SUN = new Vector3(-0.42, 0.78, 0.56).normalize();

export const SUN_VERTEX = /* glsl */ `
  #ifdef SHADOWS
    uniform mat4 viewToSun;
    uniform float sunTexel;
    out vec3 sunPoint;
    void placeInSun(vec3 point, vec3 normal) {
      sunPoint = (viewToSun * (modelViewMatrix * vec4(point + 1.5 * sunTexel * normal, 1.))).xyz;
    }
  #else
    void placeInSun(vec3 point, vec3 normal) {}
  #endif`;

export const SUN_FRAGMENT = /* glsl */ `
  #ifdef SHADOWS
    uniform highp sampler2DShadow sunDepth;
    in vec3 sunPoint;
    float sunlight() { return textureLod(sunDepth, sunPoint, 0.); }
  #else
    float sunlight() { return 1.; }
  #endif`;

/** Plants are mostly holes, and cast no shadow: their rectangles shrink to a point. */
const CASTER_VERTEX = /* glsl */ `
  ${UNPACK_VERTEX}
  void main() {
    bool isPlant = finishOf() == ${FINISHES.indexOf('plant')} || finishOf() == ${FINISHES.indexOf('flower')};
    vec3 point = isPlant ? vec3(0.) : inSteps();
    gl_Position = projectionMatrix * (modelViewMatrix * vec4(point, 1.));
  }`;

const TO_TEXTURE = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

export class Sun {
  private readonly depth = new DepthTexture(SIDE, SIDE);
  private readonly target = new WebGLRenderTarget(SIDE, SIDE, { format: RedFormat });
  private readonly camera = new OrthographicCamera();
  private readonly material = new ShaderMaterial({
    vertexShader: CASTER_VERTEX,
    fragmentShader: 'void main() { gl_FragColor = vec4(0.); }',
    colorWrite: false,
  });

  readonly uniforms = {
    sunDepth: { value: this.depth },
    viewToSun: { value: new Matrix4() },
    sunTexel: { value: 0 },
  };

  constructor(private readonly renderer: WebGLRenderer) {
    this.depth.compareFunction = LessEqualCompare;
    this.depth.minFilter = this.depth.magFilter = LinearFilter;
    this.target.depthTexture = this.depth;
    this.camera.layers.set(OPAQUE);
    renderer.initRenderTarget(this.target);
  }

  draw(scene: Scene, { center, radius }: Sphere): void {
    const { camera, renderer, uniforms } = this;
    const distance = 4 * radius;
    camera.position.copy(center).addScaledVector(SUN, distance);
    camera.lookAt(center);
    camera.right = camera.top = radius;
    camera.left = camera.bottom = -radius;
    camera.near = distance - radius;
    camera.far = distance + 4 * radius;
    camera.updateProjectionMatrix();
    scene.overrideMaterial = this.material;
    renderer.setRenderTarget(this.target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
    uniforms.sunTexel.value = (2 * radius) / SIDE;
  }

  /** Shaders start from the view's coordinates, which stay small however far out the build lies. */
  follow(view: Camera): void {
    this.uniforms.viewToSun.value
      .multiplyMatrices(this.camera.matrixWorldInverse, view.matrixWorld)
      .premultiply(this.camera.projectionMatrix)
      .premultiply(TO_TEXTURE);
  }
}
