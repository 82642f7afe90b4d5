#include "render/link_renderer.hpp"
#include "engine/bodies/mechanism.hpp"
#include "engine/matter/links.hpp"
#include "layouts/step.h"

namespace balls {

void LinkRenderer::generate(const FrameState& frame, const layout::View& view) {
  constexpr std::size_t many = 2000;
  const Links& links = frame.links();
  // The lines of a fine mesh would only hide its balls.
  const bool areTooFine = links.constraints().size() > many && view.colouring != layout::COLOUR_BY_TENSION &&
                          frame.sizes().meanRadius() * view.pixelsPerMetre < 2;
  const Mechanism& mechanism = frame.mechanism();
  const std::uint32_t constraints = areTooFine ? 0 : links.constraints().count(),
                      spans = mechanism.cables().count() * (MAX_WRAPS - 1);
  count_ = constraints + spans;
  if (count_ == 0) return;
  const layout::Step step = frame.nextStep();
  links.findNodes(frame.store(), step);
  strokes_.fill(count_ * sizeof(layout::Stroke), [&](const RawBuffer& strokes) {
    if (spans > 0)
      Kernel(*device_, "render/gen_strokes.cl", "genCableStrokes")
          .run(device_->spread(spans), step, view, mechanism.cables(), mechanism.cables().count(),
               mechanism.restraints(), mechanism.movers(), links.rules(), constraints, strokes);
    generate_.run(device_->spread(count_), step, frame.store().buffers().arguments(), view,
                  links.constraints(), constraints, links.solvers(), links.rules(), links.nodes(),
                  links.nodeIds(), static_cast<std::uint32_t>(links.nodeIds().size()), strokes);
  });
}

void LinkRenderer::draw(const Camera& camera, const Settings& settings, const Style& style) const {
  if (count_ == 0) return;
  vertexArray_.bind();
  using layout::Stroke;
  bindVertices(strokes_.id(), sizeof(Stroke),
               {{offsetof(Stroke, from), 4},
                {offsetof(Stroke, width), 2},
                {offsetof(Stroke, colour), 4, GL_UNSIGNED_BYTE},
                {offsetof(Stroke, coilRadius), 1}});
  for (GLuint attribute = 0; attribute < 4; ++attribute) glVertexAttribDivisor(attribute, 1);
  shader_.use();
  shader_.set("pixels", camera.pixels());
  shader_.set("usualColour", style.light ? glm::vec3(0.227, 0.259, 0.376) : glm::vec3(0.835, 0.863, 0.941));
  scissorToWorld(camera, settings, 8);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDrawArraysInstanced(GL_TRIANGLE_FAN, 0, 4, static_cast<GLsizei>(count_));
  glDisable(GL_BLEND);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace balls
