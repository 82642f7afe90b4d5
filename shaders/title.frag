#version 330 core
// Letters, over a blurred copy of themselves in the opposite colour. Their rows run downwards.
uniform sampler2D letters;
uniform vec2 corner;
uniform float rim;  // in pixels
uniform vec3 ink;
out vec4 colour;

void main() {
  vec2 size = vec2(textureSize(letters, 0));
  vec2 place = vec2(gl_FragCoord.x - corner.x, corner.y + size.y - gl_FragCoord.y);
  float blurred = 0.0;
  for (int k = 0; k < 8; ++k)
    blurred += textureLod(letters, (place + rim * vec2(cos(0.785 * k), sin(0.785 * k))) / size, log2(rim) + 0.5).a;
  float letter = texelFetch(letters, ivec2(place), 0).a, shade = min(0.3 * blurred, 0.8) * (1.0 - letter);
  colour = vec4(ink * letter + (1.0 - ink) * shade, letter + shade);
}
