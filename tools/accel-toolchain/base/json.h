#pragma once

#include "base/text.h"

namespace accel {

// A JSON value to be written. Members keep their order, and empty text is null: unknown.
struct Json {
  enum class Kind { null, text, literal, array, object };

  Kind kind = Kind::null;
  string key;  // its name within an object
  string text;
  std::vector<Json> items;

  Json() = default;
  Json(View value);
  Json(const string& value);
  Json(const Words& values);
  Json(const Table& members);
  static Json literal(View spelling);
  static Json array();

  Json& set(View name, Json value);
  void push(Json value);
  [[nodiscard]] string dump(const string& indent = "") const;
};

}  // namespace accel
