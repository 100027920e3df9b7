/** Unpacks a vertex of a `Surface`. Its section's matrix scales steps to blocks. */
export const UNPACK_VERTEX = /* glsl */ `
  in ivec3 vertex;
  vec3 inSteps() { return vec3(ivec3(vertex.x << 16, vertex.x, vertex.y << 16) >> 16); }
  int faceOf() { return vertex.y >> 16 & 7; }
  int finishOf() { return vertex.y >> 19 & 15; }
  int marksOf() { return vertex.y >> 23 & 15; }
  int isUpper() { return vertex.y >> 27 & 1; }
  vec4 colourOf() { return vec4(ivec4(vertex.z) >> ivec4(16, 8, 0, 24) & 255) / 255.; }`;
