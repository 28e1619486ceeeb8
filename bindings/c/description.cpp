#include "handles.hpp"

using namespace brickfield;
using namespace brickfield::c;

void bf_description_destroy(bf_description* description) { destroy(description); }

bf_status bf_description_input(const bf_description* description, const bf_field** input) {
  return get(__func__, description, input, &Description::input);
}

bf_status bf_description_output(const bf_description* description, const bf_field** output) {
  return get(__func__, description, output, &Description::output);
}

bf_status bf_description_output_type(const bf_description* description, bf_type* type) {
  return get(__func__, description, type, &Description::output_type);
}

bf_status bf_description_exchanges(const bf_description* description, int* exchanges) {
  return get(__func__, description, exchanges, &Description::exchanges);
}

bf_status bf_description_passes(const bf_description* description, int* passes) {
  return get(__func__, description, passes, &Description::passes);
}

bf_status bf_description_text(const bf_description* description, const char** text) {
  return get(__func__, description, text, &Description::text);
}

bf_status bf_description_workspace_count(const bf_description* description, int* count) {
  return get(__func__, description, count, [](const Description& own) { return own.workspace.size(); });
}

bf_status bf_description_workspace(const bf_description* description, int number, bf_workspace* entry) {
  return get(__func__, description, entry,
             [&](const Description& own) { return entry_of(own.workspace, number, "entry"); });
}

bf_status bf_description_external_workspace_count(const bf_description* description, int* count) {
  return get(__func__, description, count, [](const Description& own) { return own.external_workspace.size(); });
}

bf_status bf_description_external_workspace(const bf_description* description, int number, bf_workspace* entry) {
  return get(__func__, description, entry,
             [&](const Description& own) { return entry_of(own.external_workspace, number, "entry"); });
}
