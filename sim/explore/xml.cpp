#include "sim/explore/xml.h"

#include "sim/report/style.h"

namespace ascsim {

std::string xml_text(std::string_view text) {
    std::string escaped;
    // XML has no way at all to write most control characters.
    for (const char c : printable(text)) {
        switch (c) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += c;
        }
    }
    return escaped;
}

}  // namespace ascsim
