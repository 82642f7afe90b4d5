// Turns each tile's list of near pairs into a kept list: a contact for each pair, carried over from the last
// lists, in colours in which no ball appears twice. The tile's balls, its members, take the place of its
// pairs. A list that is too long for that, or needs too many colours, keeps its pairs, and goes by bids.
#include "broadphase/pair_order.h"
#include "layouts/grid.h"
#include "status.h"

#define TABLE_SIZE (2 * TILE_MEMBERS)  // a power of two
#define BAND_BITS 3
#define IS_WAITING 0x80000000U

typedef struct Palette {
  uint table[TABLE_SIZE];    // slots from 1, by hash; then each one's number among the members
  uint slots[TILE_MEMBERS];  // of the members
  uint used[TILE_MEMBERS];   // a bit for each colour
  uint claims[TILE_MEMBERS];
  uint tags[TILE_PAIRS], ranks[TILE_PAIRS];
  ushort order[TILE_PAIRS];  // of the pairs, by the top bits of their ranks
  uint bandSizes[1 << BAND_BITS], bandFills[1 << BAND_BITS];
  uint counts[MAX_COLOURS], starts[MAX_COLOURS];
  uint memberCount, colours, lastWaitingRound;
} Palette;

typedef struct Lists {
  const Step* step;
  global const int2* positions;
  global const uint* ids;
  global const BallProperties* properties;
  global uint* chains;
  uint side;
  global const StoredContact* oldContacts;
  global const ContactLink* oldLinks;
  global StoredContact* contacts;
  global ContactLink* links;
} Lists;

static float radiusAt(const Lists* lists, uint slot) {
  return lists->properties[slot & lists->step->propertyMask].radius;
}

// Writes the contact of a pair at `place`, and returns whether its first ball is the owner. The owner must
// come second, so the two members in the tag are then swapped.
static bool keepPair(const Lists* lists, uint2 pair, uint tag, uint place) {
  const uint firstId = lists->ids[pair.x], secondId = lists->ids[pair.y];
  const bool swaps = ownsContact(radiusAt(lists, pair.x), firstId, radiusAt(lists, pair.y), secondId);
  const uint partner = swaps ? secondId : firstId;
  global uint* chains = lists->chains + 2UL * (swaps ? pair.x : pair.y);
  uint old = chains[1 - lists->side];
  const uint next = atomic_xchg(chains + lists->side, place + 1);
  while (old) {
    const ContactLink link = lists->oldLinks[old - 1];
    if (link.partner == partner) break;
    old = link.next;
  }
  StoredContact contact = old ? lists->oldContacts[old - 1] : (StoredContact){0};
  if (swaps)
    tag = tag >> COLOUR_SHIFT << COLOUR_SHIFT | (tag & MEMBER_MASK) << MEMBER_BITS |
          (tag >> MEMBER_BITS & MEMBER_MASK);
  contact.tag = contact.tag >> CONTACT_STATE_SHIFT << CONTACT_STATE_SHIFT | tag;
  lists->contacts[place] = contact;
  lists->links[place] = (ContactLink){partner, next};
  return swaps;
}

// A table that fills up has more entries than a tile may have members, which numberMembers then sees.
static uint enterSlot(local Palette* palette, uint slot) {
  uint k = slot % TABLE_SIZE;
  for (uint tries = 0; tries < TABLE_SIZE; ++tries, k = (k + 37) % TABLE_SIZE) {
#if GROUP_SIZE == 1
    const uint was = palette->table[k];
    if (was == 0) palette->table[k] = slot + 1;
#else
    const uint was = atomic_cmpxchg(&palette->table[k], 0, slot + 1);
#endif
    if (was == 0 || was == slot + 1) break;
  }
  return k;
}

// Leaves each pair's members in its tag, and its rank beside it. Returns whether the members all fit.
INLINE bool numberMembers(const Lists* lists, local Palette* palette, global const uint2* pairs, uint size) {
  const uint lane = get_local_id(0);
  for (uint k = lane; k < TABLE_SIZE; k += GROUP_SIZE) palette->table[k] = 0;
  for (uint k = lane; k < MAX_COLOURS; k += GROUP_SIZE) palette->counts[k] = 0;
  for (uint k = lane; k < 1 << BAND_BITS; k += GROUP_SIZE) palette->bandSizes[k] = palette->bandFills[k] = 0;
  if (lane == 0) palette->memberCount = palette->colours = palette->lastWaitingRound = 0;
  SYNC_GROUP();
  for (uint k = lane; k < size; k += GROUP_SIZE) {
    const uint2 pair = pairs[k];
    // Pairs that touch choose first, so that they fill few colours and the others have little to do.
    const bool touches = separationSquared(lists->step, lists->positions[pair.x], lists->positions[pair.y]) <
                         square(1.01f * (radiusAt(lists, pair.x) + radiusAt(lists, pair.y)));
    palette->ranks[k] = rankOf(pair) | (uint)touches << 31;
    palette->tags[k] = enterSlot(palette, pair.x) | enterSlot(palette, pair.y) << 16;
  }
  SYNC_GROUP();
  for (uint k = lane; k < TABLE_SIZE; k += GROUP_SIZE) {
    if (palette->table[k] == 0) continue;
    const uint member = TAKE_LOCAL_PLACES(palette->memberCount, 1);
    if (member >= TILE_MEMBERS) continue;
    palette->slots[member] = palette->table[k] - 1;
    palette->used[member] = palette->claims[member] = 0;
    palette->table[k] = member;
  }
  SYNC_GROUP();
  for (uint k = lane; k < size; k += GROUP_SIZE) {
    const uint places = palette->tags[k];
    palette->tags[k] =
        IS_WAITING | palette->table[places & 0xFFFF] | palette->table[places >> 16] << MEMBER_BITS;
  }
  return palette->memberCount <= TILE_MEMBERS;
}

// The first colour that neither ball has. The pair's place within that colour replaces its rank.
static void takeColour(local Palette* palette, uint k) {
  const uint tag = palette->tags[k] & ~IS_WAITING, a = tag & MEMBER_MASK, b = tag >> MEMBER_BITS;
  const uint taken = palette->used[a] | palette->used[b], bit = ~taken & (taken + 1);
  palette->used[a] |= bit;
  palette->used[b] |= bit;
  const uint colour = 31 - clz(bit | 1);
  palette->tags[k] = tag | colour << COLOUR_SHIFT;
  palette->ranks[k] = TAKE_LOCAL_PLACES(palette->counts[colour], 1);
  if (bit == 0) atomic_max(&palette->colours, MAX_COLOURS + 1);
}

#if GROUP_SIZE == 1

INLINE void chooseColours(local Palette* palette, uint size) {
  for (uint k = 0; k < size; ++k) {
    if (palette->ranks[k] >> 31) takeColour(palette, k);
  }
  for (uint k = 0; k < size; ++k) {
    if (palette->tags[k] & IS_WAITING) takeColour(palette, k);
  }
}

#else

// The pairs from `first` to `end` in the order bid their ranks for their balls, round after round, and one
// that wins both takes a colour. A ball's best bidder withdraws its bid as it looks, which clears the claims.
INLINE uint colourBand(local Palette* palette, uint first, uint end, uint round) {
  do {
    ++round;
    for (uint n = first + get_local_id(0); n < end; n += GROUP_SIZE) {
      const uint k = palette->order[n], tag = palette->tags[k], rank = palette->ranks[k];
      if (!(tag & IS_WAITING)) continue;
      atomic_max(&palette->claims[tag & MEMBER_MASK], rank);
      atomic_max(&palette->claims[tag >> MEMBER_BITS & MEMBER_MASK], rank);
    }
    SYNC_GROUP();
    for (uint n = first + get_local_id(0); n < end; n += GROUP_SIZE) {
      const uint k = palette->order[n], tag = palette->tags[k], rank = palette->ranks[k];
      if (!(tag & IS_WAITING)) continue;
      const uint a = atomic_cmpxchg(&palette->claims[tag & MEMBER_MASK], rank, 0);
      const uint b = atomic_cmpxchg(&palette->claims[tag >> MEMBER_BITS & MEMBER_MASK], rank, 0);
      if (a == rank && b == rank) {
        takeColour(palette, k);
      } else {
        atomic_max(&palette->lastWaitingRound, round);
      }
    }
    SYNC_GROUP();
  } while (palette->lastWaitingRound == round);
  return round;
}

// The outcome is that of taking the pairs one by one, the highest rank first. Taking them in bands of ranks
// keeps those that would only have to wait out of the rounds.
INLINE void chooseColours(local Palette* palette, uint size) {
  for (uint k = get_local_id(0); k < size; k += GROUP_SIZE)
    atomic_inc(&palette->bandSizes[~palette->ranks[k] >> (32 - BAND_BITS)]);
  SYNC_GROUP();
  for (uint k = get_local_id(0); k < size; k += GROUP_SIZE) {
    const uint band = ~palette->ranks[k] >> (32 - BAND_BITS);
    uint place = atomic_inc(&palette->bandFills[band]);
    for (uint before = 0; before < band; ++before) place += palette->bandSizes[before];
    palette->order[place] = k;
  }
  SYNC_GROUP();
  for (uint band = 0, first = 0, round = 0; first < size; first += palette->bandSizes[band++])
    round = colourBand(palette, first, first + palette->bandSizes[band], round);
}

#endif

// Returns Tile::colouring. The colours are turned round, so that the resting contacts come last and pass on
// the impacts of pairs that have only just met. A pile in motion then overlaps a fifth less.
INLINE uint colourList(const Lists* lists, local Palette* palette, global uint2* pairs, uint first,
                       uint size) {
  const uint lane = get_local_id(0);
  if (size > TILE_PAIRS || !numberMembers(lists, palette, pairs, size)) return 0;
  chooseColours(palette, size);
  for (uint colour = lane; colour < MAX_COLOURS; colour += GROUP_SIZE) {
    if (palette->counts[colour] == 0) continue;
    uint before = 0;
    for (uint later = colour + 1; later < MAX_COLOURS; ++later) before += palette->counts[later];
    palette->starts[colour] = first + before;
    atomic_max(&palette->colours, colour + 1);
  }
  SYNC_GROUP();
  if (palette->colours > MAX_COLOURS) return 0;
  for (uint k = lane; k < size; k += GROUP_SIZE) {
    const uint tag = palette->tags[k], colour = tag >> COLOUR_SHIFT;
    const uint2 pair =
        (uint2)(palette->slots[tag & MEMBER_MASK], palette->slots[tag >> MEMBER_BITS & MEMBER_MASK]);
    keepPair(lists, pair, tag ^ (colour ^ (palette->colours - 1 - colour)) << COLOUR_SHIFT,
             palette->starts[colour] + palette->ranks[k]);
  }
  for (uint m = lane; m < palette->memberCount; m += GROUP_SIZE) ((global uint*)pairs)[m] = palette->slots[m];
  return palette->memberCount | palette->colours << 16;
}

// A work-group owns a tile and its list. The balls' chains are shared, through atomics.
KERNEL colourPairs(STEP_AND_BALLS, global EpochStatus* status, global Tile* tiles, const uint tileCount,
                   global uint2* allPairs, const uint side, global const StoredContact* oldContacts,
                   global const ContactLink* oldLinks, global StoredContact* contacts,
                   global ContactLink* links) {
  local Palette palette;
  if (isWithoutLists(status, &step)) return;
  const Lists lists = {&step, positions,   ids,      properties, (global uint*)contactChains,
                       side,  oldContacts, oldLinks, contacts,   links};
  FOR_EACH_TILE (t, tileCount) {
    const uint first = tiles[t].first, size = tiles[t].size;
    if (size == 0) continue;
    global uint2* pairs = allPairs + first;
    if (GROUP_SIZE == 1) sortPairs(pairs, size);
    const uint colouring = colourList(&lists, &palette, pairs, first, size);
    for (uint k = get_local_id(0); !colouring && k < size; k += GROUP_SIZE) {
      if (keepPair(&lists, pairs[k], 0, first + k)) pairs[k] = pairs[k].yx;
    }
    if (get_local_id(0) == 0) {
      tiles[t].colouring = colouring;
      if (tiles[t].level == 0) atomic_max(&status->maxPairs, size);
      if (tiles[t].level == 0 && size <= TILE_PAIRS) atomic_max(&status->maxMembers, palette.memberCount);
    }
    SYNC_GROUP();
  }
}
