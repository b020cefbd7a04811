// A fact about the machine. "It is not there" and "that could not be found out" are different answers.
#pragma once

#include "base/text.h"

namespace accel {

// Known not to be there, or not to work.
struct Absent {
  string reason{};
};

// A tool timed out, a folder could not be read, or nobody looked.
struct Unknown {
  string reason;
};

// Not a std::variant, each use of which would add to every user's one-time compile.
template <class Value>
class Probed {
 public:
  Probed() : reason_("it was not looked at") {}
  Probed(Value value) : state_(State::known), value_(std::move(value)) {}
  Probed(Absent absent) : state_(State::absent), reason_(std::move(absent.reason)) {}
  Probed(Unknown unknown) : reason_(std::move(unknown.reason)) {}

  [[nodiscard]] bool is_known() const { return state_ == State::known; }
  [[nodiscard]] bool is_absent() const { return state_ == State::absent; }
  [[nodiscard]] bool is_unknown() const { return state_ == State::unknown; }
  // Why it is absent or unknown.
  [[nodiscard]] const string& reason() const { return reason_; }

  // Unless the fact is known, these give an empty value.
  const Value& operator*() const { return value_; }
  const Value* operator->() const { return &value_; }
  Value& operator*() { return value_; }
  Value* operator->() { return &value_; }

 private:
  enum class State { known, absent, unknown };

  State state_ = State::unknown;
  Value value_{};
  string reason_;
};

}  // namespace accel
