#include <gtest/gtest.h>

#include "choose/fixes.h"
#include "choose/variant.h"
#include "vendors/nvidia/nvcc_formats.h"
#include "vendors/registry.h"

namespace accel {
namespace {

const ArchitectureRules& rules_of(const char* backend) { return vendor_for(Backend{backend})->architectures; }

string cuda_spelling(string_view list) {
  const ArchitectureRules& cuda = rules_of("cuda");
  return join(cuda.spellings(cuda.parse_all(list_items(list))), " ");
}

string narrowed(const char* backend, string_view requested, string_view supported) {
  const ArchitectureRules& rules = rules_of(backend);
  return join(rules.spellings(rules.narrow(rules.parse_all(split(requested)), rules.parse_all(split(supported)))), " ");
}

// The backend, the release, torch's release and the ABI, with `-` for what the label does not say.
string meaning_of(string_view text) {
  const optional<VariantLabel> label = parse_variant_label(text);
  if (!label) return "no label";
  string abi = "-";
  if (label->cxx11_abi) abi = *label->cxx11_abi ? "true" : "false";
  return join({label->backend.name, value_or(release_text(label->release), "-"),
               value_or(release_text(label->torch), "-"), abi},
              " ");
}

// A new vendor is held to these on arrival.
TEST(Vendors, EachIsComplete) {
  for (const Vendor& vendor : vendors()) {
    SCOPED_TRACE(vendor.backend.name);
    EXPECT_TRUE(consists_of(vendor.backend.name, name_characters));
    for (const string* field : {&vendor.title, &vendor.compiler, &vendor.runtime_header, &vendor.runtime_library}) {
      EXPECT_NE(*field, "");
    }
    EXPECT_FALSE(vendor.places.hints.empty());
    EXPECT_FALSE(vendor.places.default_roots.empty());
    EXPECT_NE(device_kind_named(vendor.backend.name), nullptr);
    Machine bare;
    bare.snapshot.torch = Absent{};
    EXPECT_FALSE(toolkit_fix(bare, vendor).remedies.empty());
    EXPECT_FALSE(other_build_fix(bare, vendor).remedies.empty());
    const string release = vendor.label_form == LabelForm::bare ? "" : "12.3";
    EXPECT_TRUE(starts_with(meaning_of(vendor.label + release), format("{} {}", {vendor.backend.name, release})));
    ASSERT_FALSE(vendor.architecture_examples.empty());
    EXPECT_EQ(vendor.architectures.parse_all(vendor.architecture_examples).all.size(),
              vendor.architecture_examples.size());
  }
}

TEST(CudaArchitectures, DottedWordsAreTorchsAndUndottedOnesCMakes) {
  EXPECT_EQ(cuda_spelling("8.6"), "86-real");
  EXPECT_EQ(cuda_spelling("8.6+PTX"), "86");
  EXPECT_EQ(cuda_spelling("86"), "86");
  EXPECT_EQ(cuda_spelling("9.0a 10.0f+PTX 120a-virtual"), "90a-real 100f 120a-virtual");
  EXPECT_EQ(cuda_spelling("Blackwell"), "100-real 103-real 120-real 121");
}

TEST(CudaArchitectures, OtherWordsAreNone) {
  for (const string_view word :
       {"8", "8.", "8.10", "80.0.0", "9.0b", "090", "8.6(8.0)", "+PTX", "gfx90a", "80-real-virtual"}) {
    EXPECT_EQ(cuda_spelling(word), "") << word;
  }
}

TEST(KernelArchitectures, TakeTheNewestFormThatRunsOnEachTarget) {
  EXPECT_EQ(narrowed("cuda", "7.5 8.6 8.9 9.0", "8.0 8.9"), "80-real 89-real");
  EXPECT_EQ(narrowed("cuda", "8.0 9.0+PTX", "9.0 9.0a"), "90a");
  EXPECT_EQ(narrowed("cuda", "10.3 12.0", "10.0a 10.0f"), "100f-real");
  EXPECT_EQ(narrowed("cuda", "7.5 8.0 12.0", "8.0+PTX"), "80");
  EXPECT_EQ(narrowed("cuda", "8.6", "8.0+PTX"), "80");
  EXPECT_EQ(narrowed("cuda", "8.6", "8.0"), "80-real");
  EXPECT_EQ(narrowed("cuda", "7.5", "8.0 gfx90a"), "");
  EXPECT_EQ(narrowed("rocm", "gfx90a:xnack- gfx1100", "8.0 gfx90a"), "gfx90a:xnack-");
}

TEST(KernelArchitectures, KeepJetsonAndDesktopApart) {
  EXPECT_EQ(narrowed("cuda", "8.9", "8.0 8.7"), "80-real");
  EXPECT_EQ(narrowed("cuda", "8.7", "8.0"), "87-real");
  EXPECT_EQ(narrowed("rocm", "gfx1100 gfx1170", "gfx11-generic"), "gfx1100");
}

TEST(CudaArchitectures, DesktopCodeRunsOnOrinFromCuda132On) {
  const ArchitectureRules& cuda = rules_of("cuda");
  EXPECT_EQ(cuda.coverage(cuda.parse_all({"8.0"}), "8.7", Version(13, 0)), Coverage::none);
  EXPECT_EQ(cuda.coverage(cuda.parse_all({"8.0"}), "8.7", Version(13, 2)), Coverage::machine_code);
  EXPECT_EQ(cuda.coverage(cuda.parse_all({"8.7"}), "8.9", Version(13, 2)), Coverage::none);
  EXPECT_EQ(cuda.coverage(cuda.parse_all({"10.0"}), "10.1", Version(13, 2)), Coverage::none);
  EXPECT_EQ(cuda.coverage(cuda.parse_all({"10.1"}), "11.0", Version(12, 9)), Coverage::machine_code);
}

TEST(RocmArchitectures, GenericTargetsCoverTheirFamilies) {
  const ArchitectureRules& rocm = rules_of("rocm");
  const Architectures built = rocm.parse_all(split("gfx9-generic gfx11-generic"));
  EXPECT_EQ(rocm.coverage(built, "gfx1151", {}), Coverage::machine_code);
  EXPECT_EQ(rocm.coverage(rocm.parse_all({"gfx12-generic"}), "gfx1250", {}), Coverage::none);
  EXPECT_EQ(rocm.coverage(built, "gfx906", {}), Coverage::machine_code);
  EXPECT_EQ(rocm.coverage(built, "gfx90a", {}), Coverage::none);
}

TEST(NvccProfile, AFolderStaysOneWord) {
  const string_view profile = "TOP = $(_HERE_)/..\r\nINCLUDES += \"-I$(TOP)/include\" $(_SPACE_)\r\n";
  EXPECT_EQ(nvidia::parse_nvcc_profile(profile, {{"_HERE_", "/a \"b\" $(TOP)/bin"}}, "INCLUDES"),
            Strings({"-I/a \"b\" $(TOP)/bin/../include"}));
}

TEST(Variants, AreReadInEveryStyle) {
  const StringMap meanings = {{"cu92", "cuda 9.2 - -"},
                              {"cu1210.gabc", "cuda 12.10 - -"},
                              {"torch1.11cu11.3", "cuda 11.3 1.11 -"},
                              {"cu12torch2.4cxx11abiFALSE", "cuda 12 2.4 false"},
                              {"rocm624", "rocm 6.2 - -"},
                              {"rocm714torch2.14cxx11abitrue", "rocm 7.14 2.14 true"},
                              {"rocm7.10.0a2025", "rocm 7.10 - -"},
                              {"cpu.cxx11.abi", "cpu - - -"},
                              {"gabc123", "no label"},
                              {"custom", "no label"}};
  for (const auto& [label, meaning] : meanings) EXPECT_EQ(meaning_of(label), meaning);
}

}  // namespace
}  // namespace accel
