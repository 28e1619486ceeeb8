#include "handles.hpp"
#include "plan.hpp"

using namespace brickfield;
using namespace brickfield::c;

namespace {

constexpr bf_fft default_fft() {
  bf_fft fft{};
  fft.type = BF_C128;
  fft.output_type = BF_DEFAULT_TYPE;
  fft.forward_scale = 1;
  fft.backward_scale = 1;
  fft.arrays = 1;
  return fft;
}

struct Request {
  Fft fft;
  Options options{};
};

/// Collective, once the input has named the team.
Request read_request(const char* call, const bf_fft* fft, const bf_options* options, const void* result) {
  const bf_fft given = with_defaults(required(fft, "the fft"), default_fft(), "bf_fft");
  Request request{{.input = object(given.input, "the input field"),
                   .type = static_cast<Type>(given.type),
                   .in_place = given.in_place != 0,
                   .forward_scale = given.forward_scale,
                   .backward_scale = given.backward_scale,
                   .arrays = given.arrays}};
  Fft& own = request.fft;
  read_together(call, own.input.team(), [&] {
    required(result, result_name);
    request.options = from_c(options);
    if (given.output != nullptr) own.output = object(given.output);
    if (given.output_type != BF_DEFAULT_TYPE) own.output_type = static_cast<Type>(given.output_type);
    if (given.axes != nullptr && given.axis_count == 0) throw BadArgument("axes is given, but axis_count is 0.");
    if (given.kinds != nullptr && given.kind_count == 0) throw BadArgument("kinds is given, but kind_count is 0.");
    if (given.axis_count != 0) own.axes = list_of(given.axis_count, given.axes, "axes");
    for (const bf_kind kind : span_of(given.kind_count, given.kinds, "kinds"))
      own.kinds.push_back(static_cast<Kind>(kind));
  });
  return request;
}

}  // namespace

bf_status bf_fft_init(bf_fft* fft, size_t size) { return initialise(__func__, fft, size, default_fft()); }

bf_status bf_fft_describe(const bf_fft* fft, const bf_options* options, bf_description** description) {
  const char* const call = __func__;
  return create(call, description, [&] {
    const Request request = read_request(call, fft, options, description);
    return request.fft.describe(request.options);
  });
}

bf_status bf_fft_commit(const bf_fft* fft, const bf_options* options, bf_plan** plan) {
  const char* const call = __func__;
  return create(call, plan, [&] {
    const Request request = read_request(call, fft, options, plan);
    Plan made = request.fft.commit(request.options);
    reserve_areas(made);
    return made;
  });
}
