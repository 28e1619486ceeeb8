#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

#include "brickfield/device.hpp"
#include "harness/machine.hpp"
#include "harness/sheet.hpp"

namespace bench {
namespace {

using Json = nlohmann::ordered_json;

Json or_null(std::optional<double> value) { return value ? Json(*value) : Json(); }

Json json_of(const Result& result) {
  return {{"case", result.job.name()},        {"threads", result.job.threads}, {"backward", result.job.backward},
          {"failed", result.failed},          {"seconds", result.seconds},     {"copies", or_null(result.copies())},
          {"ratio", or_null(result.ratio())}, {"errors", result.errors},       {"notes", result.notes}};
}

Json json_of(const Summary& summary) {
  if (summary.cases == 0) return nullptr;
  return {{"cases", summary.cases}, {"geometric_mean", summary.mean}, {"worst", json_of(*summary.worst)}};
}

Json hardware_of(const Arena& arena) {
  const char* chosen_simd = std::getenv("BRICKFIELD_SIMD");
  return {{"device", arena.name()},
          {"gpu", arena.device().is_gpu()},
          {"processor", processor_name()},
          {"cores", core_count()},
          {"ranks", arena.team().size()},
          {"simd", chosen_simd != nullptr ? chosen_simd : bf::simd_targets().front()},
          {"environment", steering_variables()}};
}

}  // namespace

void write_json(const Sheet& sheet) {
  const Settings& settings = sheet.settings;
  Json results = Json::array();
  for (const Result& result : sheet.results) results.push_back(json_of(result));
  Json halves = Json::object();
  for (const auto& [name, half] : summarise_halves(sheet.results)) halves[name] = json_of(half);
  const Json record{{"row", settings.row.name},
                    {"title", settings.row.title},
                    {"command", sheet.command},
                    {"complete", sheet.results.size() == settings.cases.size()},
                    {"altered", settings.altered},
                    {"seed", settings.seed},
                    {"memory", settings.memory},
                    {"checked", settings.check},
                    {"fftw_time_limit", or_null(settings.fftw_time_limit)},
                    {"hardware", hardware_of(sheet.arena)},
                    {"peers", sheet.versions},
                    {"missing", sheet.missing},
                    {"columns", sheet.columns},
                    {"summary", json_of(summarise(sheet.results))},
                    {"halves", halves},
                    {"results", results}};
  // Results are published, so they name files without the folders of one machine.
  const std::string text = std::regex_replace(record.dump(1), std::regex(R"(([ "])/[^ "]*/)"), "$1");
  std::ofstream file(settings.json);
  if (!(file << text << '\n' << std::flush)) throw std::runtime_error("cannot write " + settings.json);
}

}  // namespace bench
