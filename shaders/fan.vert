#version 330 core
// The corners of a ball's fan, as genVertices wrote them.
layout(location = 0) in vec2 pixel;
layout(location = 1) in float radiusIn;
layout(location = 2) in vec4 colourIn;

uniform vec2 pixels;
uniform int corners;

out vec2 offset;  // from the centre, in pixels
flat out float radius;
flat out vec3 factors;  // 1 / radius, that of the coverage, and how much of the shading shows
flat out vec3 colour;
flat out vec2 mark;  // the direction of the spin mark, or zero
#ifdef CHARGES
flat out vec2 bars;  // half the lengths of a charge's level and upright bars, in pixels
#endif

const float pi = 3.14159265;
const float spinMarks = 253.0;  // SPIN_MARKS, of kernels/layouts/view.h. A plus and a minus follow

void main() {
  float angle = pi * float(2 * (gl_VertexID % corners) + 1) / float(corners);
  offset = vec2(cos(angle), sin(angle)) * (radiusIn + 0.5) / cos(pi / float(corners));
  radius = radiusIn;
  // A rim one pixel wide covers pi (r^2 + 1/12) in all, or a cone if the ball is smaller than the rim. The factor
  // brings that back to the disc's area.
  float covered = radius < 0.5 ? pow(radius + 0.5, 3.0) / 3.0 : radius * radius + 1.0 / 12.0;
  factors = vec3(1.0 / radius, radius * radius / covered, smoothstep(1.5, 5.0, radius));
  colour = colourIn.rgb * colourIn.rgb;
  float code = round(255.0 * colourIn.a), turn = 2.0 * pi * (code - 1.0) / spinMarks;
  mark = code > 0.0 && code <= spinMarks ? vec2(cos(turn), sin(turn)) : vec2(0.0);
#ifdef CHARGES
  bars = 0.5 * radius * vec2(code > spinMarks, code == spinMarks + 1.0);
#endif
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
