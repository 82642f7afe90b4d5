#version 330 core
// Cuts the disc out of a picture, and darkens its lower rim a little, so that it still looks like a ball.
uniform sampler2D picture;
uniform float radius;

in vec2 across;
in vec2 place;

out vec4 colour;

void main() {
  float away = length(across);
  vec3 normal = vec3(across, sqrt(max(1.0 - away * away, 0.0)));
  float lit = min(0.62 + 0.5 * max(dot(normal, vec3(-0.38, 0.52, 0.765)), 0.0), 1.0);
  colour = texture(picture, place) * vec4(vec3(lit), 1.0) * clamp((1.0 - away) * radius + 0.8, 0.0, 1.0);
}
