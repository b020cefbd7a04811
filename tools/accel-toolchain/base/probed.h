// A fact about the machine. "It is not there" and "that could not be found out" are different answers.
#pragma once

#include <utility>
#include "base/text.h"

namespace accel {

// Known not to be there, or not to work.
struct Absent {
  string reason{};
};

// A tool timed out, a folder could not be read, or nobody looked.
struct Unknown {
  string reason;
  bool is_denied = false;  // this user lacks the permission
};

// Throws an Unanswered.
[[noreturn]] void refuse_unknown(const string& reason);

// Not a std::variant, each use of which would add to every user's one-time compile.
template <class Value>
class [[nodiscard]] Probed {
 public:
  Probed() : reason_("it was not looked at") {}
  Probed(Value value) : state_(State::known), value_(std::move(value)) {}
  Probed(Absent absent) : state_(State::absent), reason_(std::move(absent.reason)) {}
  Probed(Unknown unknown) : is_denied_(unknown.is_denied), reason_(std::move(unknown.reason)) {}

  [[nodiscard]] bool is_known() const { return state_ == State::known; }
  [[nodiscard]] bool is_absent() const { return state_ == State::absent; }
  [[nodiscard]] bool is_unknown() const { return state_ == State::unknown; }
  // Why it is absent or unknown.
  [[nodiscard]] const string& reason() const { return reason_; }

  [[nodiscard]] bool is_denied() const { return is_denied_; }

  // An absent fact gives an empty value. An unknown one has no value to give, and throws an Unanswered.
  const Value& operator*() const {
    if (is_unknown()) refuse_unknown(reason_);
    return value_;
  }
  Value& operator*() { return const_cast<Value&>(*std::as_const(*this)); }
  const Value* operator->() const { return &**this; }
  Value* operator->() { return &**this; }

 private:
  enum class State { known, absent, unknown };
  State state_ = State::unknown;
  bool is_denied_ = false;
  Value value_{};
  string reason_;
};

}  // namespace accel
