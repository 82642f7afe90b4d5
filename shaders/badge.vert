#version 330 core
// The square around a ball that has a picture.
uniform vec2 pixels, centre;
uniform float radius, angle;

out vec2 across;  // from the centre, in radii
out vec2 place;   // in the picture, whose rows run downwards

void main() {
  vec2 offset = (vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2) * 2.0 - 1.0) * (radius + 1.0);
  across = offset / radius;
  place = 0.5 + 0.5 * across * mat2(cos(angle), sin(angle), sin(angle), -cos(angle));
  gl_Position = vec4(2.0 * (centre + offset) / pixels - 1.0, 0.0, 1.0);
}
