// Storing plain values as JSON. One function for each struct names its fields, and serves both to save and to load:
//   void describe(Fields& field, Setting& setting) { field("name", setting.name); ... }
//
// A value that is missing or of the wrong type cannot be loaded, and neither can the struct or list around it. That
// ends at the nearest Probed, which becomes unknown. Only an optional may be missing, and a field that was added
// later.
#pragma once

#include <type_traits>

#include "base/json.h"
#include "base/probed.h"
#include "model/snapshot.h"

namespace accel {

class Fields {
 public:
  // For saving.
  Fields() = default;
  // For loading.
  explicit Fields(const Json& object) : source_(&object), is_whole_(object.type == Json::Type::object) {}

  // Returns false if it could not be loaded.
  template <class Value>
  bool operator()(string_view name, Value& value) {
    if (source_ == nullptr) saved_.set(name, save(value));
    const bool is_done =
        source_ == nullptr || (takes_defaults_ && source_->find(name) == nullptr) || load((*source_)[name], value);
    require(is_done);
    return is_done;
  }

  // The fields after this call came later than the format did. A file that lacks one keeps its default.
  void added_later() { takes_defaults_ = true; }

  // An enum, by these names in its order.
  template <class Enum>
  void operator()(string_view name, Enum& value, const Strings& names) {
    string word = names[static_cast<size_t>(value)];
    (*this)(name, word);
    require(has(names, word));
    for (size_t at = 0; at < names.size(); ++at) {
      if (names[at] == word) value = static_cast<Enum>(at);
    }
  }

  // What the rules count on, and a file could break.
  void require(bool condition) { is_whole_ = is_whole_ && condition; }
  Json take_saved() { return std::move(saved_); }

 private:
  static Json save(string& text) { return text; }
  static Json save(bool& truth) { return Json::boolean(truth); }
  static Json save(Integer& number) { return Json::number(number); }
  static Json save(size_t& number) { return Json::number(static_cast<Integer>(number)); }
  static Json save(Version& version) { return version; }

  static Json save(StringMap& table) {
    Json json = Json::object();
    for (auto& [name, value] : table) json.set(name, save(value));
    return json;
  }

  template <class Value>
  static Json save(optional<Value>& value) {
    return value ? save(*value) : Json();
  }

  template <class Value>
  static Json save(std::vector<Value>& values) {
    Json json = Json::array();
    for (Value& value : values) json.push(save(value));
    return json;
  }

  template <class Value>
  static Json save(Probed<Value>& fact) {
    if (fact.is_known()) return Json().set("known", save(*fact));
    return Json().set(fact.is_absent() ? "absent" : "unknown", fact.reason());
  }

  template <class Struct>
  static Json save(Struct& value) {
    Fields fields;
    describe(fields, value);
    return fields.take_saved();
  }

  static bool load(const Json& json, string& text) {
    if (json.type == Json::Type::text) text = json.text;
    return json.type == Json::Type::text;
  }

  static bool load(const Json& json, bool& truth) {
    if (json.type == Json::Type::boolean) truth = json.text == "true";
    return json.type == Json::Type::boolean;
  }

  static bool load(const Json& json, Integer& number) {
    const optional<Integer> value = json.type == Json::Type::number ? parse_number(json.text) : std::nullopt;
    number = value.value_or(0);
    return value.has_value();
  }

  static bool load(const Json& json, size_t& number) {
    Integer value = 0;
    const bool is_loaded = load(json, value);
    number = static_cast<size_t>(value);
    return is_loaded;
  }

  static bool load(const Json& json, Version& version) {
    const optional<Version> value = parse_version(json.as_text().value_or(""));
    version = value.value_or(Version());
    return value.has_value();
  }

  static bool load(const Json& json, StringMap& table) {
    if (json.type != Json::Type::object) return false;
    for (const Json& member : json.items) {
      if (!load(member, table[member.key])) return false;
    }
    return true;
  }

  template <class Value>
  static bool load(const Json& json, optional<Value>& value) {
    Value loaded{};
    if (!load(json, loaded)) return json.type == Json::Type::null;
    value = std::move(loaded);
    return true;
  }

  template <class Value>
  static bool load(const Json& json, std::vector<Value>& values) {
    if (json.type != Json::Type::array) return false;
    std::vector<Value> loaded;
    for (const Json& item : json.items) {
      if (!load(item, loaded.emplace_back())) return false;
    }
    values = std::move(loaded);
    return true;
  }

  template <class Value>
  static bool load(const Json& json, Probed<Value>& fact) {
    Value loaded{};
    if (load(json["known"], loaded)) {
      fact = std::move(loaded);
    } else if (const optional<string> reason = json["absent"].as_text()) {
      fact = Absent{*reason};
    } else {
      fact = Unknown{json["unknown"].as_text().value_or("the saved file does not say")};
    }
    return true;
  }

  template <class Struct>
  static bool load(const Json& json, Struct& value) {
    Fields fields(json);
    describe(fields, value);
    return fields.is_whole_;
  }

  const Json* source_ = nullptr;
  bool is_whole_ = true;
  bool takes_defaults_ = false;
  Json saved_ = Json::object();
};

void describe(Fields& field, Request& request);
void describe(Fields& field, Snapshot& snapshot);

}  // namespace accel
