#include <cstddef>

#include "compute/source.hpp"
#include "fixture.hpp"
#include "layouts/bodies.h"
#include "layouts/matter.h"
#include "layouts/questions.h"
#include "layouts/readings.h"
#include "layouts/step.h"
#include "layouts/view.h"

namespace balls::test {

// Each struct's size, and where its last member and any after a change of alignment lie.
TEST(Layout, HostAndDeviceAgree) {
  std::string body;
  std::vector<std::pair<std::string, std::size_t>> expected;
  const auto ask = [&](const std::string& expression, std::size_t value) {
    body += fmt::format("values[{}] = {};\n", expected.size(), expression);
    expected.emplace_back(expression, value);
  };
#define CHECK_MEMBER(Type, member)                \
  ask("sizeof(" #Type ")", sizeof(layout::Type)); \
  ask("(size_t)&((" #Type "*)0)->" #member, offsetof(layout::Type, member))
  CHECK_MEMBER(Step, count);
  CHECK_MEMBER(Step, virialScale);
  CHECK_MEMBER(Cell, size);
  CHECK_MEMBER(View, colourCount);
  CHECK_MEMBER(DeferredEdit, splits);
  CHECK_MEMBER(HitRule, hits);
  CHECK_MEMBER(EditedBall, group);
  CHECK_MEMBER(Hearing, threshold);
  CHECK_MEMBER(Sounds, impacts);
  CHECK_MEMBER(Level, foldsY);
  CHECK_MEMBER(Tile, minRoom);
  CHECK_MEMBER(Search, outlierRoom);
  CHECK_MEMBER(DisplacementLimit, endsLists);
  CHECK_MEMBER(ContactState, logged);
  CHECK_MEMBER(LoggedContact, normal);
  CHECK_MEMBER(EpochStatus, counters);
  CHECK_MEMBER(EpochStatus, maxMembers);
  CHECK_MEMBER(Sums, firstNonFinite);
  CHECK_MEMBER(ComponentParameters, firstCounter);
  CHECK_MEMBER(Frame, phase);
  CHECK_MEMBER(ComponentParameters, precedence);
  CHECK_MEMBER(Primitive, flags);
  CHECK_MEMBER(PrimitiveGroup, component);
  CHECK_MEMBER(Brush, erase);
  CHECK_MEMBER(Vertex, colour);
  CHECK_MEMBER(Force, virial);
  CHECK_MEMBER(GroupSums, count);
  CHECK_MEMBER(GaugeQuestion, stride);
  CHECK_MEMBER(GroupQuestion, group);
  CHECK_MEMBER(Interaction, shift);
  CHECK_MEMBER(Neighbourhood, stride);
  CHECK_MEMBER(LinkRule, colour);
  CHECK_MEMBER(Constraint, state);
  CHECK_MEMBER(Node, slot);
  CHECK_MEMBER(ConstraintSums, length);
  CHECK_MEMBER(Stroke, coilRadius);
  CHECK_MEMBER(Mover, sharers);
  CHECK_MEMBER(Restraint, overloaded);
  CHECK_MEMBER(Cable, restraint);
  CHECK_MEMBER(Piece, corners);
  CHECK_MEMBER(Manifold, points);
  CHECK_MEMBER(Blow, restraint);
  CHECK_MEMBER(Batch, borne);
  CHECK_MEMBER(Assembly, maxPhase);
#undef CHECK_MEMBER
  std::string layouts;
  for (const char* name : {"step", "grid", "matter", "hits", "status", "contacts", "components", "questions",
                           "readings", "view", "bodies"})
    layouts += kernelSource(fmt::format("layouts/{}.h", name));
  const Buffer<std::uint32_t> values(device(), expected.size());
  Kernel(device(), "compute/pass.cl", "describe",
         fmt::format("{}kernel void describe(global uint* values) {{\n{}}}", layouts, body))
      .run({1, 1}, values);
  for (std::size_t k = 0; k < expected.size(); ++k)
    EXPECT_EQ(values.get(k), expected[k].second) << expected[k].first;
}

}  // namespace balls::test
