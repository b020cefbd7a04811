// Every field of a machine survives saving. The fields are found by the compiler, so a new one cannot escape.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "base/json.h"
#include "report/saved_machine.h"
#include "support/members.h"
#include "vendors/registry.h"

namespace accel {
namespace {

// Gives each field a value that is not its default, and that differs from its neighbours' where it can.
class Filler {
 public:
  void fill(string& text) { text = "text" + std::to_string(++count_); }
  void fill(Integer& number) { number = ++count_; }
  void fill(Version& version) { version = Version(++count_, 1); }
  void fill(StringMap& table) { fill(table["PATH"]); }
  static void fill(bool& truth) { truth = !truth; }
  // A position, in a list of one.
  static void fill(size_t& position) { position = 0; }
  static void fill(Backend& backend) { backend = vendors()[0].backend; }

  template <class Value>
  void fill(optional<Value>& value) {
    value = filled<Value>();
  }
  template <class Value>
  void fill(std::vector<Value>& values) {
    values.push_back(filled<Value>());
  }
  template <class Value>
  void fill(Probed<Value>& fact) {
    fact = filled<Value>();
  }
  template <class Value>
  void fill(Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(value == Value() ? 1 : 0);
    } else {
      std::apply([&](auto&... members) { (this->fill(members), ...); }, members_of(value));
    }
  }

  template <class Value>
  Value filled() {
    Value value{};
    fill(value);
    return value;
  }

 private:
  Integer count_ = 0;
};

// Writes each value under its place, such as ".1.4.0" for a member of a member of a member.
class Lister {
 public:
  StringMap values;

  void list(const string& place, string& text) { values[place] = text; }
  void list(const string& place, Version& version) { values[place] = version.text; }
  void list(const string& place, StringMap& table) { values[place] = write_json(Json::object(table)); }

  template <class Value>
  void list(const string& place, optional<Value>& value) {
    if (value) list(place, *value);
  }
  template <class Value>
  void list(const string& place, std::vector<Value>& items) {
    for (size_t at = 0; at < items.size(); ++at) list(format("{}[{}]", {place, std::to_string(at)}), items[at]);
  }
  template <class Value>
  void list(const string& place, Probed<Value>& fact) {
    if (fact.is_known()) list(place, *fact);
  }
  template <class Value>
  void list(const string& place, Value& value) {
    if constexpr (std::is_class_v<Value>) {
      int at = 0;
      const auto list_member = [&](auto& member) { this->list(place + "." + std::to_string(at++), member); };
      std::apply([&](auto&... members) { (list_member(members), ...); }, members_of(value));
    } else {
      values[place] = std::to_string(static_cast<Integer>(value));
    }
  }
};

StringMap values_of(Machine machine) {
  Lister lister;
  lister.list("", machine);
  return lister.values;
}

TEST(SavedMachine, KeepsEveryField) {
  const Machine machine = Filler().filled<Machine>();
  const StringMap before = values_of(machine);
  const StringMap after = values_of(parse_saved_machine(saved_machine_text(machine, {}), "the file"));
  ASSERT_GT(before.size(), 200U);
  for (const auto& [place, value] : before) EXPECT_EQ(get(after, place), value) << "for the member " << place;
}

void expect_within(const Json& part, const Json& whole, const string& place) {
  EXPECT_EQ(whole.text, part.text) << "for " << place;
  for (size_t at = 0; at < part.items.size(); ++at) {
    const Json& item = part.items[at];
    const bool is_listed = item.key.empty() && at < whole.items.size();
    expect_within(item, is_listed ? whole.items[at] : whole[item.key], place + "." + item.key);
  }
}

// A field that is renamed or dropped would survive the test above.
TEST(SavedMachine, OpensEveryFieldOfFormat1) {
  std::stringstream text;
  text << std::ifstream(ACCEL_TESTS_FOLDER "/machines/saved/format-1-every-field.json").rdbuf();
  const Json again = parse_json(saved_machine_text(parse_saved_machine(text.str(), "the file"), {})).value;
  expect_within(parse_json(text.str()).value, again, "");
}

}  // namespace
}  // namespace accel
