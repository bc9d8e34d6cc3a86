#include "flow/observations.h"

#include "flow/waits.h"

static Inquiry open_inquiry(const Root* root, Observations* found) {
  Body expanded = expand_calls(root->routine);
  analyse_graph(&expanded);
  Body* body = NEW(Body);
  *body = promote_variables(&expanded);
  analyse_graph(body);
  analyse_dependence(body);
  Inquiry inquiry = {.root = root, .body = body, .found = found};
  EACH(block, body->order) {
    EACH(id, block_at(body, *block)->code) {
      if (is_access(instruction_at(body, *id))) PUSH(inquiry.accesses, *id);
      if (is_meeting(instruction_at(body, *id))) PUSH(inquiry.meetings, *id);
    }
  }
  find_waits(&inquiry);
  return inquiry;
}

void observe_root(const Root* root, Observations* found) {
  Inquiry inquiry = open_inquiry(root, found);
  if (inquiry.body->is_cut_short || inquiry.unread_loops.count)
    PUSH(*found, (Observation){.kind = SAW_TOO_MUCH});
  observe_waits(&inquiry);
  observe_splits(&inquiry);
  observe_seams(&inquiry);
  observe_publications(&inquiry);
  observe_scopes(&inquiry);
}

void review_remedies(const Root* root, const Remedies* remedies, Observations* found) {
  Inquiry inquiry = open_inquiry(root, found);
  observe_objections(&inquiry, remedies);
}
