// Finding signatures in a log of any size, in one pass and with little memory.
#pragma once

#include "extras/signature.h"

namespace accel {

struct Match {
  const Signature* signature = nullptr;
  string line;     // without its indentation and colours, and with plain quotes
  string earlier;  // the lines before it
  size_t position = 0;
};

// In the order of the log.
using Matches = std::vector<Match>;

class LogScanner {
 public:
  LogScanner();
  // A block may end anywhere.
  void add(string_view block);
  Matches finish();

 private:
  struct Needle {
    string words;
    size_t signature;
  };

  void add_plain_text(string_view block);
  void scan_up_to(size_t end);
  void take_match(const Needle& needle, size_t at);

  std::vector<std::vector<Needle>> needles_;  // by the hash of their first four letters
  std::vector<unsigned char> has_needles_;
  std::vector<Strings> lines_seen_;  // by signature
  Matches matches_;
  string text_ = "\n";  // what is still to be scanned, after some that has been
  size_t scanned_ = 0;
  size_t dropped_ = 0;
  bool is_in_escape_ = false;
};

Matches scan_log(string_view text);

}  // namespace accel
