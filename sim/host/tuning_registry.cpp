// The toolkit's registries for tuned tilings, which operators fill as they load.
#include "sim/include/vendor/register/tuning_bank_key_registry.h"
#include "sim/include/vendor/register/tuning_tiling_registry.h"

namespace tuningtiling {

std::map<ge::AscendString, TuningTilingDefConstructor>& TuningTilingClassFactory::RegisterInfo() {
    static std::map<ge::AscendString, TuningTilingDefConstructor> constructors;
    return constructors;
}

void TuningTilingClassFactory::RegisterTilingData(const ge::AscendString& type, TuningTilingDefConstructor create) {
    RegisterInfo()[type] = create;
}

TuningTilingDefPtr TuningTilingClassFactory::CreateTilingDataInstance(const ge::AscendString& type) {
    const auto found = RegisterInfo().find(type);
    return found == RegisterInfo().end() ? nullptr : found->second();
}

// Only a store of tuned tilings would call what these are given.
OpBankKeyFuncRegistry::OpBankKeyFuncRegistry(const ge::AscendString&, const OpBankKeyConvertFun&) {}
OpBankKeyFuncRegistry::OpBankKeyFuncRegistry(const ge::AscendString&, const OpBankParseFun&, const OpBankLoadFun&) {}
OpBankKeyFuncRegistryV2::OpBankKeyFuncRegistryV2(const ge::AscendString&, const OpBankKeyConvertFun&) {}
OpBankKeyFuncRegistryV2::OpBankKeyFuncRegistryV2(const ge::AscendString&, const OpBankParseFun&, const OpBankLoadFun&) {
}

}  // namespace tuningtiling
