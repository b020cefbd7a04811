#include <gtest/gtest.h>

#include "probe/device_tools.h"
#include "vendors/amd/rocm_probe.h"
#include "vendors/huawei/full/ascend_device_probe.h"
#include "vendors/nvidia/cuda_probe.h"

namespace accel {
namespace {

string visible_under(string_view mask, const MaskRules& rules) {
  const Devices devices = {{"0", {}, {}, "GPU-aa00"}, {"1", {}, {}, "GPU-aa11"}, {"2", {}, {}, "GPU-bb22"}};
  string ids;
  for (const Device& device : masked(devices, devices.size(), mask, rules)) ids += device.id;
  return ids;
}

TEST(Masks, TheFirstInvalidEntryEndsTheList) {
  for (const MaskRules& rules : {nvidia::mask_rules(), amd::rocr_mask_rules(), amd::hip_mask_rules(),
                                 huawei::mask_rules(), common_mask_rules()}) {
    EXPECT_EQ(visible_under("", rules), "");
    EXPECT_EQ(visible_under("NoDevFiles", rules), "");
    EXPECT_EQ(visible_under("0,1,", rules), "01");
    EXPECT_EQ(visible_under("0,-1,1", rules), "0");
    EXPECT_EQ(visible_under("0,3,1", rules), "0");
  }
}

TEST(Masks, EachRuntimeHasItsOwnViewOfARepeat) {
  EXPECT_EQ(visible_under("1,1,2", nvidia::mask_rules()), "");
  EXPECT_EQ(visible_under("1,1,2", amd::rocr_mask_rules()), "1");
  EXPECT_EQ(visible_under("1,1,2", amd::hip_mask_rules()), "12");
}

TEST(Masks, AUuidPrefixMustBeUnique) {
  EXPECT_EQ(visible_under("GPU-b,GPU-aa1", nvidia::mask_rules()), "21");
  EXPECT_EQ(visible_under("GPU-aa", nvidia::mask_rules()), "");
  EXPECT_EQ(visible_under("GPU-b", huawei::mask_rules()), "");
}

TEST(Masks, BlanksOrderAndAll) {
  EXPECT_EQ(visible_under("0, 01", nvidia::mask_rules()), "01");
  EXPECT_EQ(visible_under("0, 1", amd::hip_mask_rules()), "0");
  EXPECT_EQ(visible_under("0,01", amd::hip_mask_rules()), "0");
  EXPECT_EQ(visible_under("1,0", huawei::mask_rules()), "1");
  EXPECT_EQ(visible_under("all", nvidia::mask_rules()), "");
  EXPECT_EQ(visible_under("all", common_mask_rules()), "012");
}

}  // namespace
}  // namespace accel
