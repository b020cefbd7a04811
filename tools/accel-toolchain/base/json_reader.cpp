// Reading JSON by RFC 8259, within limits on its depth and size.
#include "base/json.h"
#include "base/limits.h"
#include "base/quoting.h"

namespace accel {
namespace {

constexpr string_view hex_digits = "0123456789abcdefABCDEF";

void append_utf8(unsigned code, string& text) {
  const auto add = [&](unsigned byte) { text += static_cast<char>(byte); };
  if (code < 0x80) {
    add(code);
    return;
  }
  int shift = 18;
  if (code < 0x10000) shift = 12;
  if (code < 0x800) shift = 6;
  const unsigned first_bits = 0xFF80U >> (shift / 6);
  add(first_bits | (code >> shift));
  for (shift -= 6; shift >= 0; shift -= 6) add(0x80 | ((code >> shift) & 0x3F));
}

// Each reading method returns false after noting an error, and leaves what it has read in place.
class JsonReader {
 public:
  explicit JsonReader(string_view text) : text_(text), rest_(text) {}

  bool read_value(Json& value, size_t depth) {
    if (depth > limits::json_depth) {
      return fail(format("it is nested deeper than the limit of {}", {std::to_string(limits::json_depth)}));
    }
    if (++values_ > limits::json_values) {
      return fail(format("it has more than the limit of {} values", {std::to_string(limits::json_values)}));
    }
    if (take("{")) return read_object(value, depth);
    if (take("[")) return read_array(value, depth);
    if (take("null")) return true;
    if (take("\"")) {
      if (!read_string(value.text)) return false;
      value.type = Json::Type::text;
      return true;
    }
    for (const char* word : {"true", "false"}) {
      if (!take(word)) continue;
      value.type = Json::Type::boolean;
      value.text = word;
      return true;
    }
    return read_number(value);
  }

  void expect_end() {
    skip_whitespace();
    if (!rest_.empty()) expected("the end");
  }

  optional<string> error;

 private:
  void skip_whitespace() { take_run(whitespace); }

  size_t take_run(string_view characters) {
    const size_t length = rest_.substr(0, rest_.find_first_not_of(characters)).size();
    rest_.remove_prefix(length);
    return length;
  }

  bool take_here(string_view word) {
    if (!starts_with(rest_, word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool take(string_view word) {
    skip_whitespace();
    return take_here(word);
  }

  bool fail(const string& message) {
    error = message;
    return false;
  }

  bool expected(string_view what) {
    if (text_.empty()) return fail("it is empty");
    if (rest_.empty()) return fail("it is cut short");
    size_t line = 1;
    for (const char letter : text_.substr(0, text_.size() - rest_.size())) line += letter == '\n' ? 1 : 0;
    return fail(
        format("line {} has '{}' where {} belongs", {std::to_string(line), excerpt(rest_.substr(0, 20)), what}));
  }

  bool read_object(Json& object, size_t depth) {
    object.type = Json::Type::object;
    if (take("}")) return true;
    do {
      if (!take("\"")) return expected("a name in quotes");
      Json& member = object.items.emplace_back();
      if (!read_string(member.key)) return false;
      if (!take(":")) return expected("a colon");
      if (!read_value(member, depth + 1)) return false;
    } while (take(","));
    return take("}") || expected("a comma or }");
  }

  bool read_array(Json& array, size_t depth) {
    array.type = Json::Type::array;
    if (take("]")) return true;
    do {
      if (!read_value(array.items.emplace_back(), depth + 1)) return false;
    } while (take(","));
    return take("]") || expected("a comma or ]");
  }

  bool read_number(Json& value) {
    const string_view start = rest_;
    take_here("-");
    bool valid = take_here("0") || take_run(digits) > 0;
    if (valid && take_here(".")) valid = take_run(digits) > 0;
    if (valid && (take_here("e") || take_here("E"))) {
      if (!take_here("+")) take_here("-");
      valid = take_run(digits) > 0;
    }
    if (!valid) return expected("a JSON value");
    value.type = Json::Type::number;
    value.text = start.substr(0, start.size() - rest_.size());
    return true;
  }

  // From after the opening quote.
  bool read_string(string& text) {
    while (true) {
      size_t plain = 0;
      while (plain < rest_.size() && rest_[plain] != '"' && rest_[plain] != '\\' &&
             static_cast<unsigned char>(rest_[plain]) >= 0x20) {
        ++plain;
      }
      text.append(rest_.substr(0, plain));
      rest_.remove_prefix(plain);
      if (take_here("\"")) return true;
      if (!take_here("\\")) return expected("a closing quote");
      if (!read_escape(text)) return expected("an escape");
    }
  }

  bool read_escape(string& text) {
    constexpr string_view written = "\"\\/bfnrt";
    constexpr string_view meant = "\"\\/\b\f\n\r\t";
    const size_t simple = rest_.empty() ? string_view::npos : written.find(rest_[0]);
    if (simple != string_view::npos) {
      text += meant[simple];
      rest_.remove_prefix(1);
      return true;
    }
    unsigned code = 0;
    if (!take_here("u") || !read_code_unit(code)) return false;
    // json_quoted writes a byte that is not UTF-8 as a lone surrogate.
    if (code >= 0xDC80 && code <= 0xDCFF) {
      text += static_cast<char>(code & 0xFF);
      return true;
    }
    if (code >= 0xD800 && code <= 0xDFFF) {
      unsigned low = 0;
      if (code > 0xDBFF || !take_here("\\u") || !read_code_unit(low) || low < 0xDC00 || low > 0xDFFF) return false;
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    append_utf8(code, text);
    return true;
  }

  bool read_code_unit(unsigned& code) {
    const string_view hex = rest_.substr(0, 4);
    if (hex.size() != 4 || !consists_of(hex, hex_digits)) return false;
    for (const char byte : from_hex(hex)) code = code << 8 | static_cast<unsigned char>(byte);
    rest_.remove_prefix(4);
    return true;
  }

  string_view text_;
  string_view rest_;
  size_t values_ = 0;
};

}  // namespace

const Json* Json::find(string_view name) const {
  if (type != Type::object) return nullptr;
  for (const Json& member : items) {
    if (member.key == name) return &member;
  }
  return nullptr;
}

const Json& Json::operator[](string_view name) const {
  static const Json null;
  const Json* member = find(name);
  return member != nullptr ? *member : null;
}

optional<string> Json::as_text() const {
  if (type != Type::text) return {};
  return text;
}

ParsedJson parse_json(string_view text) {
  ParsedJson parsed;
  JsonReader reader(text);
  if (reader.read_value(parsed.value, 0)) reader.expect_end();
  parsed.error = reader.error;
  return parsed;
}

Json parse_leading_json(string_view text) { return parse_json(text).value; }

}  // namespace accel
