// Each observation is its struct, and then each of its strings that is not NULL.
#include "flow/observation_bytes.h"

enum { MOST_TEXTS = 4 };

typedef struct {
  const char** items[MOST_TEXTS];
  size_t count;
} Texts;

static void add_text(Texts* texts, const char** text) {
  if (*text) texts->items[texts->count++] = text;
}

static Texts texts_of(Observation* seen) {
  Texts texts = {0};
  Hazard* hazard = &seen->hazard;
  switch (hazard->kind) {
    case HAZARD_WAIT: add_text(&texts, &hazard->wait.object); break;
    case HAZARD_STALE_READ: add_text(&texts, &hazard->stale_read.flag); break;
    case HAZARD_SPLIT:
    case HAZARD_SEAM: add_text(&texts, &hazard->split.function); break;
    case HAZARD_PUBLICATION:
      add_text(&texts, &hazard->publication.flag);
      add_text(&texts, &hazard->publication.data);
      break;
    case HAZARD_MIXED_SCOPE: add_text(&texts, &hazard->scopes.object); break;
    case HAZARD_CAST: add_text(&texts, &hazard->cast.type); break;
  }
  Remedy* remedy = &seen->proposal.remedy;
  if (remedy->kind == REMEDY_TURNS) {
    add_text(&texts, &remedy->turns.tile);
    add_text(&texts, &remedy->turns.result);
  }
  return texts;
}

Slice encode_observations(const Observations* observations) {
  Buffer bytes = {0};
  EACH(each, *observations) {
    Observation seen = *each;
    append_slice(&bytes, (Slice){(const char*)&seen, sizeof seen});
    Texts texts = texts_of(&seen);
    for (size_t i = 0; i < texts.count; i++)
      append_slice(&bytes, (Slice){*texts.items[i], strlen(*texts.items[i]) + 1});
  }
  return buffer_slice(&bytes);
}

Observations decode_observations(Slice bytes) {
  Observations observations = {0};
  while (bytes.size >= sizeof(Observation)) {
    Observation seen;
    memcpy(&seen, bytes.data, sizeof seen);
    bytes = slice_from(bytes, sizeof seen);
    Texts texts = texts_of(&seen);
    for (size_t i = 0; i < texts.count; i++) *texts.items[i] = take_until(&bytes, '\0').data;
    PUSH(observations, seen);
  }
  return observations;
}
