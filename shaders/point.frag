#version 330 core
// Shares the ball's area among four pixels by nearness, so its brightness does not change as it moves.
flat in vec2 centre;
flat in vec4 total;

out vec4 light;

void main() {
  vec2 share = max(1.0 - abs(gl_FragCoord.xy - centre), 0.0);
  light = total * share.x * share.y;
}
