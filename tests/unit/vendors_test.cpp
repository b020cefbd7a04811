#include <gtest/gtest.h>

#include "decide/architectures.h"
#include "decide/variant.h"
#include "vendors/cuda/cuda.h"

namespace accel {
namespace {

string cuda_spelling(View list) {
  const Vendor& cuda = *vendor_named("cuda");
  return join(cuda.spellings(read_architectures(cuda, list_items(list))), " ");
}

string narrowed(View backend, View requested, View supported) {
  const Vendor& vendor = *vendor_named(backend);
  return join(vendor.spellings(vendor.narrow(read_architectures(vendor, split(requested)),
                                             read_architectures(vendor, split(supported)))),
              " ");
}

// A new vendor is held to these on arrival.
TEST(Vendors, EachIsComplete) {
  for (const Vendor* vendor : vendors()) {
    SCOPED_TRACE(vendor->backend);
    EXPECT_TRUE(consists_of(vendor->backend, name_characters));
    for (const string* field : {&vendor->title, &vendor->compiler, &vendor->runtime_header, &vendor->runtime_library}) {
      EXPECT_NE(*field, "");
    }
    EXPECT_FALSE(vendor->hints.empty());
    EXPECT_FALSE(vendor->default_roots.empty());
    EXPECT_NE(vendor->toolkit_fix({}, {}), "");
    EXPECT_NE(vendor->torch_fix("", {}), "");
    EXPECT_EQ(read_variant(vendor->label + "12.3").backend, vendor->backend);
    const Words examples = list_items(before(vendor->architecture_examples, ","));
    EXPECT_EQ(read_architectures(*vendor, examples).all.size(), examples.size());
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
  for (const View word :
       {"8", "8.", "8.10", "80.0.0", "9.0b", "090", "8.6(8.0)", "+PTX", "gfx90a", "80-real-virtual"}) {
    EXPECT_EQ(cuda_spelling(word), "") << word;
  }
}

TEST(KernelArchitectures, TakeTheNewestFormThatRunsOnEachTarget) {
  EXPECT_EQ(narrowed("cuda", "7.5 8.6 8.9 9.0", "8.0 8.9"), "80-real 89-real");
  EXPECT_EQ(narrowed("cuda", "8.0 9.0+PTX", "9.0 9.0a"), "90a");
  EXPECT_EQ(narrowed("cuda", "10.3 12.0", "10.0a 10.0f"), "100f-real");
  EXPECT_EQ(narrowed("cuda", "7.5 8.0 12.0", "8.0+PTX"), "80");
  EXPECT_EQ(narrowed("cuda", "7.5", "8.0 gfx90a"), "");
  EXPECT_EQ(narrowed("rocm", "gfx90a:xnack- gfx1100", "8.0 gfx90a"), "gfx90a:xnack-");
}

TEST(RocmArchitectures, GenericTargetsCoverTheirFamilies) {
  const Vendor& rocm = *vendor_named("rocm");
  const Architectures built = read_architectures(rocm, split("gfx9-generic gfx11-generic"));
  EXPECT_EQ(rocm.coverage(built, "gfx1151"), Coverage::machine_code);
  EXPECT_EQ(rocm.coverage(built, "gfx906"), Coverage::machine_code);
  EXPECT_EQ(rocm.coverage(built, "gfx90a"), Coverage::none);
}

TEST(NvccProfile, AFolderStaysOneWord) {
  const View profile = "TOP = $(_HERE_)/..\r\nINCLUDES += \"-I$(TOP)/include\" $(_SPACE_)\r\n";
  EXPECT_EQ(parse_nvcc_profile(profile, {{"_HERE_", "/a \"b\" $(TOP)/bin"}}, "INCLUDES"),
            Words({"-I/a \"b\" $(TOP)/bin/../include"}));
}

TEST(Variants, AreReadInEveryStyle) {
  const Table meanings = {{"cu92", "cuda 9.2  "},
                          {"cu1210.gabc", "cuda 12.10  "},
                          {"torch1.11cu11.3", "cuda 11.3 1.11 "},
                          {"cu12torch2.4cxx11abiFALSE", "cuda 12 2.4 false"},
                          {"rocm624", "rocm 6.2  "},
                          {"rocm714torch2.14cxx11abitrue", "rocm 7.14 2.14 true"},
                          {"rocm7.10.0a2025", "rocm 7.10  "},
                          {"cpu.cxx11.abi", "cpu   "},
                          {"gabc123", "   "},
                          {"custom", "   "}};
  for (const auto& [label, meaning] : meanings) {
    const Variant variant = read_variant(label);
    EXPECT_EQ(join({variant.backend, variant.release.release(), variant.torch.release(), variant.cxx11_abi}, " "),
              meaning);
  }
}

}  // namespace
}  // namespace accel
