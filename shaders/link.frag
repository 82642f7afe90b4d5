#version 330 core
in vec2 place;
flat in vec4 shape;
flat in vec4 tint;

out vec4 colour;

// A spring zigzags along its middle, between two straight leads.
float distanceToWire() {
  float lead = min(2.0 * shape.w, 0.25 * shape.x), coiled = shape.x - 2.0 * lead;
  float x = place.x - lead;
  if (shape.w == 0.0 || x < 0.0 || x > coiled) return length(place - vec2(clamp(place.x, 0.0, shape.x), 0.0));
  float pitch = coiled / tint.a;
  float wave = 1.0 - 4.0 * abs(fract(x / pitch + 0.25) - 0.5);
  float across = abs(place.y - wave * shape.w) / length(vec2(1.0, 4.0 * shape.w / pitch));
  return max(across, abs(place.y) - shape.w);
}

void main() {
  float inside = shape.y - distanceToWire();
  if (shape.z > 0.0) inside = max(inside, shape.z - distance(place, vec2(shape.x, 0.0)));
  colour = vec4(tint.rgb, clamp(inside + 0.5, 0.0, 1.0));
}
