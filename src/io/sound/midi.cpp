#include "io/sound/midi.hpp"

namespace balls {
namespace {

// Takes big-endian numbers off the front of some bytes.
class MidiBytes {
 public:
  explicit MidiBytes(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] std::size_t size() const { return rest_.size(); }
  [[nodiscard]] std::uint32_t peek() const { return MidiBytes(rest_).number(1); }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw Error("it ends too early, so it is damaged or cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t number(std::size_t count) {
    std::uint32_t value = 0;
    for (const char byte : take(count)) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
  }

  // Seven bits to a byte, with the top bit set in all but the last.
  std::uint32_t variableNumber() {
    std::uint32_t value = 0;
    for (int count = 0; count < 4; ++count) {
      const std::uint32_t byte = number(1);
      value = value << 7 | (byte & 0x7F);
      if (byte < 0x80) return value;
    }
    throw Error("it is damaged: a number has more than four bytes");
  }

 private:
  std::string_view rest_;
};

struct MidiNote {
  std::uint64_t tick;
  int pitch;
};

void readMidiTrack(MidiBytes track, std::vector<MidiNote>& notes) {
  constexpr std::uint32_t noteOn = 0x9, program = 0xC, pressure = 0xD, drums = 9, meta = 0xFF,
                          endOfTrack = 0x2F;
  std::uint64_t tick = 0;
  for (std::uint32_t running = 0; track.size() > 0;) {
    tick += track.variableNumber();
    // An event without a status byte has that of the last one on a channel.
    const std::uint32_t status = track.peek() < 0x80 ? running : track.number(1);
    if (status == meta && track.number(1) == endOfTrack) return;
    if (status == meta || status == 0xF0 || status == 0xF7) {
      track.take(track.variableNumber());
      continue;
    }
    if (status == 0 || status > 0xF0) throw Error("it is damaged: an event is of no known kind");
    running = status;
    const std::uint32_t kind = status >> 4, first = track.number(1);
    const std::uint32_t second = kind == program || kind == pressure ? 0 : track.number(1);
    // A note that is struck with no velocity is one that ends.
    if (kind == noteOn && second > 0 && (status & 0xF) != drums)
      notes.push_back({tick, static_cast<int>(first & 0x7F)});
  }
}

// Notes within `together` ticks of a chord's first belong to it, since no hand strikes them all at once.
std::vector<Chord> chordsOfMidi(std::vector<MidiNote> notes, std::uint64_t together) {
  constexpr std::size_t maxChords = 5000, maxVoices = 4;
  std::ranges::sort(notes, {}, &MidiNote::tick);
  std::vector<Chord> chords;
  for (auto note = notes.begin(); note != notes.end() && chords.size() < maxChords;) {
    Chord& chord = chords.emplace_back();
    for (const std::uint64_t last = note->tick + together; note != notes.end() && note->tick <= last;
         ++note) {
      int pitch = note->pitch;
      while (pitch < lowestPitch) pitch += 12;
      while (pitch > highestPitch) pitch -= 12;
      chord.push_back(pitch);
    }
    sortUnique(chord);
    std::ranges::reverse(chord);
    chord.resize(std::min(chord.size(), maxVoices));
  }
  return chords;
}

}  // namespace

bool isMidiName(std::string_view name) {
  const std::string lower = lowerCase(trimmed(name));
  return lower.ends_with(".mid") || lower.ends_with(".midi");
}

std::vector<Chord> parseMidi(std::string_view bytes) {
  constexpr std::size_t riffHeader = 20;  // in which Windows wraps some
  if (bytes.starts_with("RIFF")) bytes.remove_prefix(std::min(riffHeader, bytes.size()));
  if (!bytes.starts_with("MThd")) throw Error("it is no MIDI file: it does not begin with 'MThd'");
  MidiBytes file(bytes.substr(4));
  MidiBytes header(file.take(file.number(4)));
  const std::uint32_t format = header.number(2), tracks = header.number(2), division = header.number(2);
  if (format > 1) throw Error("it is a MIDI file of format {}. Save it as format 0 or 1", format);

  std::vector<MidiNote> notes;
  for (std::uint32_t read = 0; read < tracks;) {
    const bool isTrack = file.take(4) == "MTrk";
    const MidiBytes chunk(file.take(file.number(4)));
    if (isTrack) inContext(fmt::format("track {}", ++read), [&] { readMidiTrack(chunk, notes); });
  }
  if (notes.empty()) throw Error("it has no notes, or only drums");
  // The division is the ticks of a beat or, with its top bit, ends with those of a frame of film.
  return chordsOfMidi(std::move(notes), (division & 0x8000) != 0 ? (division & 0xFF) / 2 : division / 20);
}

}  // namespace balls
