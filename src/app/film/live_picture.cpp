#include "app/film/live_picture.hpp"
#include "session/saving.hpp"

namespace balls {

bool LivePicture::prepare(Workspace& space, Buffer<std::uint32_t>& tints, double budget) {
  const Session& session = space.session;
  const FilmSettings& film = session.scene().film;
  Device& device = session.simulation().device();
  // An edit spoils the picture, until the scene next plays from its start.
  const bool isEdited =
      session.simulation().steps() == 0 && !space.playback.paused && revision_ != session.document.revision;
  const bool isNew = std::exchange(picture_, {space.documents, film.picture}) != picture_ || isEdited;
  if (isNew) {
    revision_ = session.document.revision;
    rehearsal_.reset();
    tints = {};
    if (!film.picture.empty())
      rehearsal_.emplace(device, startingScene(session), session.runner.length().warmup,
                         film.seconds.value_or(10));
  }
  // Esc has ended it, or an error, or it is done.
  if (!std::exchange(space.isRehearsing, false) && !isNew) rehearsal_.reset();
  if (!rehearsal_) return true;
  const double share = std::min(rehearsal_->time() / film.pictureAt.value_or(rehearsal_->end()), 0.99);
  space.note(fmt::format("A first run, for the picture: {:.0f}%. Esc skips it", 100 * share), 0.5);
  // In s. Nothing in the window moves yet, so frames give way to the rehearsal.
  constexpr double leastBudget = 0.03;
  space.isRehearsing = !rehearsal_->advance(std::max(budget, leastBudget));
  if (space.isRehearsing) return false;
  tints = {device, rehearsal_->tints()};
  rehearsal_.reset();

  return true;
}

}  // namespace balls
