// The table of signatures, as a page of the manual.
#include "explain/signatures.h"

namespace accel {
namespace {

constexpr const char* page_start = R"(<!-- Written by: accel-toolchain explain --table -->
# Troubleshooting

Give `explain` the output of the failed build or import:

```sh
pip install . 2>&1 | accel-toolchain explain -
accel-toolchain explain their.log --replay their-machine.json
```

It looks for the words below and their variants, and blames a cause only if the machine bears it out. Otherwise it shows
the first error. Windows has [its own errors](windows.md#common-errors).
)";

constexpr const char* page_end = R"(
## It is none of these

Run `accel-toolchain report --markdown --save mine.json`. Paste the output into your bug report and attach the file,
which a maintainer can [replay](saved-machines.md).
)";

string table_of(Stage stage, string_view title) {
  string text = format("\n## {}\n\n| The error has | The cause | [Finding](findings.md) |\n|---|---|---|\n", {title});
  for (const Signature& signature : signatures()) {
    if (signature.stage != stage || signature.check == Check::context) continue;
    text += format("| `{}` | {} | `{}` |\n",
                   {trim(before(signature.words, "|")), signature.cause, code_name(signature.codes[0])});
  }
  return text;
}

}  // namespace

string troubleshooting_page() {
  return page_start + table_of(Stage::build, "The build fails") + table_of(Stage::import, "The import fails") +
         table_of(Stage::run, "The kernel does not run") + page_end;
}

}  // namespace accel
