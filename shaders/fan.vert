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

const float pi = 3.14159265;

void main() {
  float angle = pi * float(2 * (gl_VertexID % corners) + 1) / float(corners);
  offset = vec2(cos(angle), sin(angle)) * (radiusIn + 0.5) / cos(pi / float(corners));
  radius = radiusIn;
  // A rim one pixel wide covers pi (r^2 + 1/12) in all, or a cone if the ball is smaller than the rim. The factor
  // brings that back to the disc's area.
  float covered = radius < 0.5 ? pow(radius + 0.5, 3.0) / 3.0 : radius * radius + 1.0 / 12.0;
  factors = vec3(1.0 / radius, radius * radius / covered, smoothstep(1.5, 5.0, radius));
  colour = colourIn.rgb * colourIn.rgb;
  float turn = 2.0 * pi * (colourIn.a - 1.0 / 255.0);
  mark = colourIn.a > 0.0 ? vec2(cos(turn), sin(turn)) : vec2(0.0);
  gl_Position = vec4(2.0 * pixel / pixels - 1.0, 0.0, 1.0);
}
