#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <memory>
#include <stdexcept>
#include <string>

#include "array_files.hpp"
#include "brickfield/device_info.hpp"
#include "brickfield/fft.hpp"
#include "commands.hpp"
#include "fft_request.hpp"

namespace brickfield::cli {
namespace {

struct FftArguments {
  std::string input;
  std::string output;
  std::string device = "cpu";
  FftRequest request;
};

void transform(const Plan& plan, bool inverse, const Array& source, const Array& result) {
  try {
    if (inverse) {
      plan.backward(source, result);
    } else {
      plan.forward(source, result);
    }
  } catch (const Error& error) {
    throw std::runtime_error(error.what());  // A running plan fails on one rank alone.
  }
}

void run_fft(const FftArguments& arguments, const Team& team) {
  const std::unique_ptr<io::Reader> reader = open_input(arguments.input, team);
  const io::Header& header = reader->header();
  const FftProblem problem = resolve(arguments.request, {header.shape, header.element.working_type()});
  check_output(arguments.output, team);
  const Device device = arguments.device == "gpu" ? gpu_for(team) : host;

  const bool inverse = arguments.request.inverse;
  const ArrayKind& from = inverse ? problem.spectrum : problem.signal;
  const ArrayKind& to = inverse ? problem.signal : problem.spectrum;
  if (std::ranges::count(to.shape, 0) > 0) {
    save_empty(to.shape, to.type, arguments.output, team);
    return;
  }

  const Field from_field = field_for_file(from.shape, header.order, device, team);
  const Field to_field = field_for_file(to.shape, io::Order::c, device, team);
  const Fft fft{.input = inverse ? to_field : from_field,
                .output = inverse ? from_field : to_field,
                .type = problem.signal.type,
                .axes = problem.axes,
                .forward_scale = problem.scale,
                .backward_scale = problem.scale};
  // The result comes first: a shape that is too large for memory then fails before any work is done.
  const Array result{to_field, to.type};
  {
    const Plan plan = fft.commit();
    transform(plan, inverse, load(*reader, from_field, from.type), result);
  }
  save(result, arguments.output);
}

/// Respells a decimal integer, because CLI11 would read "064" as octal.
std::string plain_decimal(const std::string& item) {
  Index value = 0;
  const auto [end, error] = std::from_chars(item.data(), item.data() + item.size(), value);
  if (error != std::errc{} || *end != '\0') throw CLI::ValidationError("'" + item + "' is not a 64-bit integer");
  return std::to_string(value);
}

/// An option whose one argument is a list of integers, separated by commas.
template <class Integer>
void add_list(CLI::App& command, const std::string& name, std::vector<Integer>& list, const std::string& help) {
  CLI::Option& option = *command.add_option(name, list, help);
  option.delimiter(',')->allow_extra_args(false)->transform(plain_decimal)->option_text("I,J,...");
}

}  // namespace

void add_fft_command(CLI::App& app, const Team& team) {
  const auto arguments = std::make_shared<FftArguments>();
  FftRequest& request = arguments->request;
  CLI::App& command =
      *app.add_subcommand("fft", "Fourier transform, as scipy.fft.fftn, ifftn, rfftn and irfftn give it");
  command.add_option("IN", arguments->input, "A .npy file or an MRC/CCP4 map")->required();
  command.add_option("OUT", arguments->output, "The .npy file to write; it may be IN")->required();
  command.add_flag("--inverse", request.inverse, "Transform backward");
  command.add_flag("--real", request.real, "From real data to half a spectrum, or back with --inverse");
  add_list(command, "--axes", request.axes, "The axes to transform (default: all); --real halves the last one listed");
  add_list(command, "--shape", request.lengths,
           "The transform's length on each of those axes: crops, or pads with zeros");
  command.add_option("--norm", request.norm, "The direction that divides by n; ortho divides both by sqrt(n)")
      ->check(CLI::IsMember({"backward", "ortho", "forward"}))
      ->capture_default_str();
  command.add_option("--device", arguments->device, "Where to compute")
      ->check(CLI::IsMember({"cpu", "gpu"}))
      ->capture_default_str();
  command.callback([arguments, team] { run_fft(*arguments, team); });
}

}  // namespace brickfield::cli
