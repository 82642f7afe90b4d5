#include "model/component.hpp"

namespace balls {

Fields HistogramSettings::fields() {
  const Scale scale = quantity == Quantity::x ? Scale::x : quantity == Quantity::y ? Scale::y : Scale::none;
  return {Field("of", choice(quantity, quantityNames), "Only rays have a wavelength"),
          Field("range", &range, "It scales only for x or y", "", anyNumber, scale).required(),
          Field("bins", &bins, "", "", {0, 10'000})};
}

}  // namespace balls
