#include "devices/mask.h"

#include <gtest/gtest.h>

namespace accel {
namespace {

string visible_under(View mask, const MaskRules& rules) {
  const Devices devices = {
      {"0", "", "", "GPU-aa00", "", ""}, {"1", "", "", "GPU-aa11", "", ""}, {"2", "", "", "GPU-bb22", "", ""}};
  string ids;
  for (const Device& device : masked(devices, devices.size(), mask, rules)) ids += device.id;
  return ids;
}

TEST(Masks, TheFirstInvalidEntryEndsTheList) {
  for (const MaskRules& rules :
       {cuda_mask_rules, rocr_mask_rules, hip_mask_rules, ascend_mask_rules, common_mask_rules}) {
    EXPECT_EQ(visible_under("", rules), "");
    EXPECT_EQ(visible_under("NoDevFiles", rules), "");
    EXPECT_EQ(visible_under("0,1,", rules), "01");
    EXPECT_EQ(visible_under("0,-1,1", rules), "0");
    EXPECT_EQ(visible_under("0,3,1", rules), "0");
  }
}

TEST(Masks, EachRuntimeHasItsOwnViewOfARepeat) {
  EXPECT_EQ(visible_under("1,1,2", cuda_mask_rules), "");
  EXPECT_EQ(visible_under("1,1,2", rocr_mask_rules), "1");
  EXPECT_EQ(visible_under("1,1,2", hip_mask_rules), "12");
}

TEST(Masks, AUuidPrefixMustBeUnique) {
  EXPECT_EQ(visible_under("GPU-b,GPU-aa1", cuda_mask_rules), "21");
  EXPECT_EQ(visible_under("GPU-aa", cuda_mask_rules), "");
  EXPECT_EQ(visible_under("GPU-b", ascend_mask_rules), "");
}

TEST(Masks, BlanksOrderAndAll) {
  EXPECT_EQ(visible_under("0, 01", cuda_mask_rules), "01");
  EXPECT_EQ(visible_under("0, 1", hip_mask_rules), "0");
  EXPECT_EQ(visible_under("0,01", hip_mask_rules), "0");
  EXPECT_EQ(visible_under("1,0", ascend_mask_rules), "1");
  EXPECT_EQ(visible_under("all", cuda_mask_rules), "");
  EXPECT_EQ(visible_under("all", common_mask_rules), "012");
}

}  // namespace
}  // namespace accel
