#pragma once

#include "base/version.h"

namespace accel {

// A JSON value. An object's members keep their order.
struct Json {
  enum class Type { null, boolean, number, text, array, object };

  Type type = Type::null;
  string key;   // its name within an object
  string text;  // a string's content, or how a number or boolean is spelled
  std::vector<Json> items;

  Json() = default;
  Json(const char* value);
  Json(string value);
  Json(const Strings& values);
  // Unknown is null.
  Json(const optional<string>& value);
  Json(const optional<Version>& version);
  Json(const Version& version);
  static Json boolean(optional<bool> value);
  static Json number(optional<Integer> value);
  static Json array();
  static Json object(const StringMap& members = {});

  Json& set(string_view name, Json value);
  void push(Json value);

  // A member of an object; null if there is none.
  [[nodiscard]] const Json* find(string_view name) const;
  // The same, as a null value, so that lookups can be chained.
  [[nodiscard]] const Json& operator[](string_view name) const;
  [[nodiscard]] optional<string> as_text() const;
};

// Indented, with a final line end.
string write_json(const Json& value);

struct ParsedJson {
  Json value;  // after an error, as much as had been read
  optional<string> error;
};

ParsedJson parse_json(string_view text);

// The value that the text starts with, as far as it can be read. Tools print JSON among other text, and cut it short.
Json parse_leading_json(string_view text);

}  // namespace accel
