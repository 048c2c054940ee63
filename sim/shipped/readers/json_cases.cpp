#include "sim/shipped/readers/json_cases.h"

#include "sim/base/files.h"
#include "sim/shipped/readers/literals.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {

void read_json_cases(const std::filesystem::path& file, StatedCases& found) {
    const bool named_so = file.filename().string().starts_with("atk_");
    const std::string text = read_text_file(file);
    if (!named_so && text.find("input_desc") == std::string::npos && text.find("range_values") == std::string::npos)
        return;
    Value cases = load_json_file(file);
    if (cases.is_map()) cases = list_value({cases});
    const Value first = cases.items.empty() ? Value{} : cases.items[0];
    if (member_at(first, "case_name").is_scalar() && member_at(first, "input_desc").is_list()) {
        read_msopst_cases(file, cases, found);
    } else if (member_at(first, "inputs").is_list() && member_at(first, "name").is_scalar()) {
        read_atk_cases(file, cases, found);
    } else if (named_so) {
        throw Error(Code::InvalidInput, "it is not a list of cases that each have a name and inputs");
    }
}

}  // namespace ascsim
