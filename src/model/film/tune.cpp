#include "model/film/tune.hpp"

#include <regex>

namespace balls {
namespace {

// "C4", "f#3", "Bb5", "A" in the fourth octave, or a MIDI number.
int pitchOf(const std::string& word) {
  if (toNumber(word)) return static_cast<int>(parseCount(word, highestPitch, lowestPitch));
  static const std::regex form("([a-g])(#|♯)?(b|♭)?([0-8])?");
  const std::string text = lowerCase(word.substr(0, 20));
  std::smatch parts;
  if (!std::regex_match(text, parts, form))
    throw Error("'{}' is no note. Write them as in \"C4 F#4 Bb5\"", word);
  const int pitch = static_cast<int>(std::string_view("c d ef g a b").find(text.front())) +
                    (parts[2].matched ? 1 : 0) - (parts[3].matched ? 1 : 0) +
                    12 * (parts[4].matched ? text.back() - '0' + 1 : 5);
  if (pitch < lowestPitch || pitch > highestPitch)
    throw Error("'{}' is beyond a piano's range, from A0 to C8", word);
  return pitch;
}

std::vector<Chord> notesIn(std::string_view text) {
  std::vector<Chord> chords;
  for (std::string word : listedWords(text)) {
    std::ranges::replace(word, '+', ' ');
    Chord chord;
    for (const std::string& note : listedWords(word)) chord.push_back(pitchOf(note));
    if (chord.empty()) throw Error("write a chord without spaces, as in \"C4+E4+G4\"");
    chords.push_back(std::move(chord));
  }
  if (chords.empty() && !text.empty()) throw Error("expected notes, such as \"C4 E4 G4\"");
  return chords;
}

// Two octaves up, and down again.
std::vector<Chord> scaleIn(std::string_view text) {
  static const std::vector<std::vector<int>> steps{{0, 2, 4, 5, 7, 9, 11},
                                                   {0, 2, 3, 5, 7, 8, 10},
                                                   {0, 2, 4, 7, 9},
                                                   {0, 3, 5, 6, 7, 10},
                                                   {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}};
  if (text.empty()) return {};
  const std::vector<std::string> words = listedWords(text);
  if (words.empty() || words.size() > 2)
    throw Error("expected a first note and a kind, such as \"C4 major\"");
  const std::size_t kind =
      parseChoiceIndex(words.back(), {"major", "minor", "pentatonic", "blues", "chromatic"});
  const int first = pitchOf(words.size() == 2 ? words.front() : "C4");
  if (first > pitchOf("C6")) throw Error("a scale climbs two octaves, so it starts at C6 or lower");
  std::vector<Chord> up;
  for (const int octave : {0, 12}) {
    for (const int step : steps[kind]) up.push_back({first + octave + step});
  }
  std::vector<Chord> round = up;
  round.push_back({first + 24});
  round.insert(round.end(), up.rbegin(), up.rend() - 1);
  return round;
}

Word tuneWord(std::string& own, std::vector<Chord> (*parse)(std::string_view)) {
  return {.text = own,
          .set =
              [&own, parse](std::string_view text) {
                parse(text);
                own = text;
              },
          .takesList = true};
}

}  // namespace

std::string textOfChords(const std::vector<Chord>& chords) {
  std::string text;
  for (const Chord& chord : chords)
    text += fmt::format("{}{}", text.empty() ? "" : " ", fmt::join(chord, "+"));
  return text;
}

Fields Tune::fields() {
  return {Field("notes", tuneWord(notes, notesIn),
                "One for each hit, and round again: \"C4 E4 C4+G4\", a list, or a MIDI file"),
          Field("scale", tuneWord(scale, scaleIn),
                "In place of notes, two octaves up and down: \"A3 minor\", or major, pentatonic, blues or "
                "chromatic")};
}

void Tune::check(const Keys& keys) {
  if (notes.empty() || scale.empty()) return;
  if (keys.has("notes") && keys.has("scale")) keys.fail("scale", "give notes or a scale, not both");
  (keys.has("notes") ? scale : notes).clear();
}

Tune Tune::after(std::uint32_t hits) const {
  std::vector<Chord> round = chords();
  if (hits % round.size() == 0) return *this;
  std::rotate(round.begin(), round.begin() + static_cast<std::ptrdiff_t>(hits % round.size()), round.end());
  return {textOfChords(round)};
}

std::vector<Chord> Tune::chords() const {
  return notes.empty() ? scaleIn(scale) : notesIn(notes);
}

std::vector<int> Tune::pitches() const {
  std::vector<int> first;
  for (const Chord& chord : chords()) first.push_back(chord.front());
  return first;
}

}  // namespace balls
