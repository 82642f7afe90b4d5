#version 330 core
// A corner of the rectangle around one constraint. See Stroke in kernels/layouts/matter.h.
layout(location = 0) in vec4 ends;
layout(location = 1) in vec2 sizes;
layout(location = 2) in vec4 colour;
layout(location = 3) in float coilRadius;

uniform vec2 pixels;
uniform vec3 usualColour;

out vec2 place;  // along the bond from its first end, and across it
flat out vec4 shape;  // length, half the width, the anchor's radius, the coils' radius
flat out vec4 tint;   // the last is the number of coils

void main() {
  float span = distance(ends.xy, ends.zw);
  vec2 along = span > 0.0 ? (ends.zw - ends.xy) / span : vec2(1.0, 0.0);
  tint = vec4(colour.rgb == vec3(0.0) ? usualColour : colour.rgb, round(colour.a * 255.0));
  shape = vec4(span, 0.5 * sizes.x, sizes.y, tint.a > 0.0 ? coilRadius : 0.0);
  float margin = sizes.x > 0.0 ? max(shape.y + shape.w, shape.z) + 1.0 : 0.0;
  place = vec2(gl_VertexID == 1 || gl_VertexID == 2 ? span + margin : -margin, gl_VertexID < 2 ? -margin : margin);
  vec2 pixel = ends.xy + place.x * along + place.y * vec2(-along.y, along.x);
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
