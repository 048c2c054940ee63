#include "sim/compiler/frontend/facts/layouts.h"

#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>
#include <llvm/ADT/StringExtras.h>

namespace ascsim {
namespace {

void add_members(TypeLayout& layout, const clang::CXXRecordDecl& record, std::size_t start) {
    const clang::ASTContext& context = record.getASTContext();
    const clang::ASTRecordLayout& places = context.getASTRecordLayout(&record);
    // The members of a base class or an anonymous union count as the record's own.
    for (const clang::CXXBaseSpecifier& base : record.bases()) {
        const clang::CXXRecordDecl* inherited = base.getType()->getAsCXXRecordDecl();
        if (base.isVirtual()) continue;
        add_members(layout, *inherited,
                    start + static_cast<std::size_t>(places.getBaseClassOffset(inherited).getQuantity()));
    }
    for (const clang::FieldDecl* field : record.fields()) {
        const std::uint64_t bit = places.getFieldOffset(field->getFieldIndex());
        if (field->isAnonymousStructOrUnion())
            add_members(layout, *field->getType()->getAsCXXRecordDecl(), start + bit / 8);
        if (field->getIdentifier() == nullptr) continue;
        layout.members.push_back({field->getNameAsString(), start + bit / 8, layout_of(field->getType(), context),
                                  field->isBitField() ? static_cast<int>(field->getBitWidthValue(context)) : 0,
                                  static_cast<int>(bit % 8)});
    }
}

std::string name_of_tag(const clang::TagDecl& tag) {
    const clang::TypedefNameDecl* alias = tag.getTypedefNameForAnonDecl();
    return alias != nullptr ? alias->getNameAsString() : tag.getNameAsString();
}

std::string in_device_words(std::string text) {
    for (const auto& [ours, theirs] : {std::pair<std::string_view, std::string_view>{"__fp16", "half"},
                                       {"__bf16", "bfloat16_t"},
                                       {" __attribute__((noderef))", ""},
                                       {" *", "*"},
                                       {" &", "&"}}) {
        for (std::size_t at = 0; (at = text.find(ours, at)) != std::string::npos;)
            text.replace(at, ours.size(), theirs);
    }
    return text;
}

}  // namespace

DType dtype_of(clang::QualType type, const clang::ASTContext& context) {
    if (type->isDependentType() || !type->isBuiltinType()) return DType::None;
    if (type->isBooleanType()) return DType::Bool;
    if (type->isBFloat16Type()) return DType::Bfloat16;
    std::vector<DType> choices;
    if (type->isRealFloatingType()) choices = {DType::Half, DType::Float, DType::Double};
    if (type->isSignedIntegerType()) choices = {DType::Int8, DType::Int16, DType::Int32, DType::Int64};
    if (type->isUnsignedIntegerType()) choices = {DType::Uint8, DType::Uint16, DType::Uint32, DType::Uint64};
    for (const DType choice : choices) {
        if (static_cast<std::uint64_t>(bits_of(choice)) == context.getTypeSize(type)) return choice;
    }
    return DType::None;
}

TypeLayout layout_of(clang::QualType type, const clang::ASTContext& context) {
    using Kind = TypeLayout::Kind;
    type = type.getNonReferenceType();
    if (type->isPointerType()) return {Kind::Pointer, "", sizeof(void*), dtype_of(type->getPointeeType(), context)};
    const clang::TagDecl* tag = type->getBaseElementTypeUnsafe()->getAsTagDecl();
    if (type->isDependentType() || type->containsErrors() || type->isIncompleteType() || type->isFunctionType() ||
        !type->isConstantSizeType() || (tag != nullptr && tag->isInvalidDecl())) {
        return {};
    }
    TypeLayout layout{Kind::Opaque, "", static_cast<std::size_t>(context.getTypeSizeInChars(type).getQuantity()),
                      dtype_of(type, context)};
    if (const clang::ConstantArrayType* array = context.getAsConstantArrayType(type)) {
        layout.kind = Kind::Array;
        layout.length = array->getZExtSize();
        layout.members.push_back({"", 0, layout_of(array->getElementType(), context)});
    } else if (layout.dtype != DType::None) {
        layout.kind = Kind::Number;
        layout.name = name_of(layout.dtype);
    } else if (const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(tag)) {
        layout = {Kind::Enum, name_of_tag(*tag), layout.size, dtype_of(enumeration->getIntegerType(), context)};
        for (const clang::EnumConstantDecl* one : enumeration->enumerators()) {
            layout.enumerators.emplace_back(one->getNameAsString(), one->getInitVal().extOrTrunc(64).getSExtValue());
        }
    } else if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl()) {
        layout = {Kind::Struct, name_of_tag(*record), layout.size};
        add_members(layout, *record, 0);
    }
    return layout;
}

std::string spelling_of(clang::QualType type, const clang::ASTContext& context) {
    std::string text = type.getAsString(context.getPrintingPolicy());
    const bool in_gm = text.find("noderef") != std::string::npos && text.find("__gm__") == std::string::npos;
    return (in_gm ? "__gm__ " : "") + in_device_words(std::move(text));
}

std::string spelling_of(llvm::ArrayRef<clang::TemplateArgument> arguments, const clang::ASTContext& context) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    clang::PrintingPolicy policy = context.getPrintingPolicy();
    policy.SuppressDefaultTemplateArgs = false;
    clang::printTemplateArgumentList(stream, arguments, policy);
    // `compare` pairs launches by name, and stored reports have the linker's spelling of a number: 8ul, not 8UL.
    for (std::size_t at = 0, word = 0; at < text.size(); ++at) {
        if (!llvm::isAlnum(text[at]) && text[at] != '_') word = at + 1;
        if (word < at && llvm::isDigit(text[word])) text[at] = llvm::toLower(text[at]);
    }
    return in_device_words(std::move(text));
}

}  // namespace ascsim
