#include "bake/cli/arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "bake/core/error.h"
#include "bake/core/text.h"

namespace navbake {
namespace {

std::string placeholderOf(ValueKind kind) {
  if (kind == ValueKind::kNumber) return "N";
  if (kind == ValueKind::kMounts) return "/FOLDER=PATH";
  if (kind == ValueKind::kPoints) return "X,Y,Z";
  return kind == ValueKind::kPath || kind == ValueKind::kPaths ? "FILE" : "NAME";
}

const CLI::Option* flagNamed(const CLI::App& app, const std::string& name) {
  return name.starts_with('-') ? app.get_option_no_throw(name) : nullptr;
}

bool isSwitch(const CLI::Option& option) { return option.get_expected_max() == 0; }

/// `word` with the value after its = as CLI11 reads it: --links=off becomes --no-links, and --quiet=off --quiet=false.
std::string plainSwitch(const CLI::Option& option, const std::string& name, const std::string& value) {
  const auto state = parseSwitch(value);
  if (!state) throw InputError(name + ": " + inQuotes(value) + " is not true or false");
  if (*state) return name;
  if (option.get_fnames().empty()) return name + "=false";
  return name.starts_with("--no-") ? "--" + name.substr(5) : "--no-" + name.substr(2);
}

/// CLI11 would take the next word as a value even if it is a flag, and even after --flag=, as with an unset variable.
std::vector<std::string> checkedWords(const CLI::App& app, std::span<const std::string> given) {
  std::vector<std::string> words(given.begin(), given.end());
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::size_t equals = words[i].find('=');
    const std::string name = words[i].substr(0, equals);
    const CLI::Option* option = flagNamed(app, name);
    if (option == nullptr) continue;
    if (equals != std::string::npos) {
      const std::string value = words[i].substr(equals + 1);
      if (value.empty()) throw InputError(name + " has no value after its =; is a variable not set?");
      if (isSwitch(*option) && name.starts_with("--")) words[i] = plainSwitch(*option, name, value);
    } else if (!isSwitch(*option) && i + 1 < words.size()) {
      const std::string& next = words[++i];
      if (next.starts_with("--") || flagNamed(app, next) != nullptr) {
        throw InputError(name + " needs a value, but the flag " + inQuotes(next) +
                         " follows it; is a variable not set?");
      }
    }
  }
  return words;
}

}  // namespace

Arguments::Arguments(const std::string& command, const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, command)) {
  app_->footer(footer);
  app_->allow_extras();  // so that a misspelt flag gets a suggestion
  app_->get_formatter()->label("REQUIRED", "");
}

Arguments::~Arguments() = default;

void Arguments::addValue(const std::string& names, const std::string& placeholder, const std::string& help,
                         const std::string& group) {
  CLI::Option* option = app_->add_option(names, CLI::callback_t{}, help)->type_name(placeholder)->expected(1);
  if (option->get_positional()) {
    option->required();
  } else {
    option->group(group)->take_all();
  }
}

void Arguments::addOptionalValue(const std::string& name, const std::string& help) {
  app_->add_option(name, CLI::callback_t{}, help)->type_name("")->expected(1);
}

void Arguments::addValues(const std::string& name, const std::string& help) {
  app_->add_option(name, CLI::callback_t{}, help)->type_name("")->expected(1, -1)->allow_extra_args()->required();
}

void Arguments::addSwitch(const std::string& names, const std::string& help, const std::string& group) {
  app_->add_flag(names)->description(help)->group(group);
}

void Arguments::addOptions(const std::vector<PluginInfo>& plugins, OptionScope scope) {
  addValue("--config", "FILE", "Settings to read; flags win [bake.toml beside the level, or in this folder]");
  known_ = allOptions(plugins);
  for (const Option& option : known_) {
    const bool isOutput = option.flag == "output" || option.flag == "into" || option.flag == "embed";
    if (scope == OptionScope::kLevel ? option.group != kLevelGroup : scope == OptionScope::kInput && isOutput) continue;
    flags_.push_back(option);
    if (option.kind == ValueKind::kSwitch) {
      app_->add_flag("--" + option.flag + "{true},--no-" + option.flag + "{false}")
          ->description(option.help)
          ->disable_flag_override()
          ->take_all()
          ->group(option.group);
    } else {
      addValue((option.flag == "output" ? "-o,--" : "--") + option.flag, placeholderOf(option.kind), option.help,
               option.group);
    }
  }
}

bool Arguments::parse(std::span<const std::string> words, std::ostream& out) {
  const std::string hint = "; see '" + app_->get_name() + " --help'";
  std::string fault;
  const std::vector<std::string> checked = checkedWords(*app_, words);
  try {
    app_->parse(std::vector<std::string>(checked.rbegin(), checked.rend()));
  } catch (const CLI::CallForHelp&) {
    out << app_->help();
    return false;
  } catch (const CLI::ParseError& error) {
    fault = error.what();
  }
  // An unknown flag comes first, as it is the likely cause of any other fault.
  for (const std::string& extra : app_->remaining()) {
    if (!extra.starts_with('-') || extra == "--") continue;
    std::vector<std::string> flags;
    for (const CLI::Option* option : app_->get_options()) {
      for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    }
    const std::string flag = extra.substr(0, extra.find('='));
    const auto closest = closestWord(flag, flags);
    throw InputError("unknown flag " + inQuotes(flag) + (closest ? "; did you mean '" + *closest + "'?" : hint));
  }
  for (const std::string& extra : app_->remaining()) {
    if (extra != "--") throw InputError("unexpected argument " + inQuotes(extra) + hint);
  }
  if (!fault.empty()) throw InputError(fault + hint);
  return true;
}

void Arguments::parseKnown(std::span<const std::string> words) {
  const std::vector<std::string> checked = checkedWords(*app_, words);
  app_->set_help_flag();
  try {
    app_->parse(std::vector<std::string>(checked.rbegin(), checked.rend()));
  } catch (const CLI::ParseError& error) {
    throw InputError(error.what());
  }
}

bool Arguments::has(const std::string& name) const {
  // CLI11 is slow to find one option among a hundred, and few are given.
  if (std::ranges::none_of(app_->parse_order(), [&](const CLI::Option* given) { return given->check_name(name); })) {
    return false;
  }
  const CLI::Option& option = *app_->get_option(name);
  const bool isPlainSwitch = isSwitch(option) && option.get_fnames().empty();
  return option.count() > 0 && (!isPlainSwitch || option.results().back() != "false");
}

std::string Arguments::value(const std::string& name) const { return has(name) ? values(name).back() : ""; }

std::vector<std::string> Arguments::values(const std::string& name) const { return app_->get_option(name)->results(); }

}  // namespace navbake
