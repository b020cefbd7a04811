// Making JSON values, and writing them.
#include "base/json.h"
#include "base/quoting.h"
#include "base/secrets.h"

namespace accel {
namespace {

void append_json(const Json& value, const string& indent, string& out) {
  if (value.type == Json::Type::null) {
    out += "null";
  } else if (value.type == Json::Type::text) {
    out += json_quoted(value.text);
  } else if (value.type == Json::Type::boolean || value.type == Json::Type::number) {
    out += value.text;
  } else {
    const bool is_object = value.type == Json::Type::object;
    const string inner = indent + "  ";
    out += is_object ? '{' : '[';
    for (const Json& item : value.items) {
      if (&item != value.items.data()) out += ',';
      out.append("\n").append(inner);
      if (is_object) out.append(json_quoted(item.key)).append(": ");
      append_json(item, inner, out);
    }
    if (!value.items.empty()) out.append("\n").append(indent);
    out += is_object ? '}' : ']';
  }
}

Json of_type(Json::Type type, string spelling = {}) {
  Json value(std::move(spelling));
  value.type = type;
  return value;
}

}  // namespace

Json::Json(const char* value) : Json(string(value)) {}

Json::Json(string value) : type(Type::text), text(std::move(value)) {}

Json::Json(const Strings& values) : type(Type::array) {
  for (const string& value : values) push(value);
}

Json::Json(const optional<string>& value) : type(value ? Type::text : Type::null), text(value.value_or("")) {}

Json::Json(const optional<Version>& version) : type(version ? Type::text : Type::null), text(text_of(version)) {}

Json::Json(const Version& version) : Json(version.text) {}

Json Json::boolean(optional<bool> value) {
  if (!value) return {};
  return of_type(Type::boolean, *value ? "true" : "false");
}

Json Json::number(optional<Integer> value) { return value ? of_type(Type::number, std::to_string(*value)) : Json(); }

Json Json::array() { return of_type(Type::array); }

Json Json::object(const StringMap& members) {
  Json value = of_type(Type::object);
  for (const auto& [name, member] : members) value.set(name, member);
  return value;
}

Json& Json::set(string_view name, Json value) {
  type = Type::object;
  value.key = name;
  push(std::move(value));
  return *this;
}

void Json::push(Json value) { items.push_back(std::move(value)); }

string write_json(const Json& value) {
  string out;
  append_json(value, "", out);
  return out + "\n";
}

Json Secrets::hidden_in_json(Json json) const {
  if (json.type == Json::Type::text) json.text = hidden_in(json.text);
  for (Json& item : json.items) item = hidden_in_json(std::move(item));
  return json;
}

}  // namespace accel
