#pragma once

#include "io/pictures/picture.hpp"
#include "session/session.hpp"

namespace balls {

/// Runs a scene ahead, to find where each ball ends up, and so which colour of its picture it must have.
class Rehearsal {
 public:
  /// For balls that never come to rest, the picture is formed after so many `seconds` of play. Throws Error
  /// at once for a picture that cannot be read.
  Rehearsal(Device& device, const Scene& scene, double warmup, double seconds);

  /// For about `budget` real seconds. Returns whether it is done.
  bool advance(double budget);
  /// As far as it has got and, once it is done, when the picture is formed.
  [[nodiscard]] double time() const { return isDone_ ? formedAt_ : session_.simulation().time(); }
  /// Of the film, in simulated time.
  [[nodiscard]] double end() const { return end_; }
  /// Once it is done: by id, as Ball::colour.
  [[nodiscard]] std::vector<std::uint32_t> tints() const;

 private:
  [[nodiscard]] bool isAtRest() const;
  void takeStock();

  Picture picture_;
  Session session_;
  double interval_, nextLook_;
  double end_, patience_;
  int calmLooks_ = 0;
  bool isDone_ = false;
  double formedAt_ = never;
  std::vector<Ball> balls_;  // as they were then
};

/// The picture that `film.picture` names.
Picture pictureOf(const Scene& scene);

}  // namespace balls
