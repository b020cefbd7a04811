#include "base/json.h"

#include "base/quoting.h"

namespace accel {

Json::Json(View value) : kind(value.empty() ? Kind::null : Kind::text), text(value) {}

Json::Json(const string& value) : Json(View(value)) {}

Json::Json(const Words& values) : kind(Kind::array) {
  for (const string& value : values) push(value);
}

Json::Json(const Table& members) : kind(Kind::object) {
  for (const auto& [name, value] : members) set(name, value);
}

Json Json::literal(View spelling) {
  Json value(spelling);
  if (!spelling.empty()) value.kind = Kind::literal;
  return value;
}

Json Json::array() { return Words(); }

Json& Json::set(View name, Json value) {
  kind = Kind::object;
  value.key = name;
  push(std::move(value));
  return *this;
}

void Json::push(Json value) { items.push_back(std::move(value)); }

string Json::dump(const string& indent) const {
  if (kind == Kind::null) return "null";
  if (kind == Kind::text) return json_quoted(text);
  if (kind == Kind::literal) return text;
  const bool object = kind == Kind::object;
  const string inner = indent + "  ";
  Words members;
  for (const Json& item : items) {
    members.push_back(fill("\n{}{}{}", {inner, object ? json_quoted(item.key) + ": " : "", item.dump(inner)}));
  }
  return fill(object ? "{{}{}}" : "[{}{}]", {join(members, ","), items.empty() ? "" : "\n" + indent});
}

}  // namespace accel
