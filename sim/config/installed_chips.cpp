#include "sim/config/installed_chips.h"

#include <fmt/core.h>

#include <stdexcept>

#include "sim/base/files.h"
#include "sim/config/chip_file.h"

namespace ascsim {

ChipSpec read_chip_spec(const std::string& name_or_file, const std::string& data_folder) {
    resource_dir(std::filesystem::absolute(data_folder));
    try {
        return load_chip(name_or_file);
    } catch (const Error& error) {
        if (error.diagnostic.locations.empty()) throw;
        const Location& place = error.diagnostic.locations.front();
        throw std::runtime_error(fmt::format("{}:{}: {}", place.file, place.line, error.what()));
    }
}

}  // namespace ascsim
