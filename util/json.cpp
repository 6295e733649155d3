#include "util/json.h"

#include <jansson.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <utility>

#include "util/out_of_memory.h"
#include "util/text.h"

namespace ccminer::json {
namespace {

/// Returns whether arrays and objects are nested more than `levels` deep.
bool is_nested_deeper(const Value& value, int levels) {
    if (!value.is_array() && !value.is_object()) return false;
    const auto is_too_deep = [&](const Value& inner) { return is_nested_deeper(inner, levels - 1); };
    return levels == 0 || std::ranges::any_of(value.items(), is_too_deep) ||
           std::ranges::any_of(value.members(), is_too_deep, &Member::value);
}

/// jansson ends its message with the text at the fault, which may be a password. This removes that ending.
std::string cause_without_quote(std::string_view message) {
    return std::string(message.substr(0, message.find(" near '")));
}

}  // namespace

Value parse(std::string_view text, const ParseOptions& options) {
    if (text.empty()) throw ParseError("the text is empty");
    const std::size_t flags =
        JSON_DECODE_ANY | JSON_ALLOW_NUL | (options.refuse_duplicate_keys ? JSON_REJECT_DUPLICATES : 0);
    json_error_t error{};
    json_t* handle = json_loadb(text.data(), text.size(), flags, &error);
    // JSON has no largest integer, and a difficulty can pass 2^63. Such a text's numbers are read as doubles.
    if (handle == nullptr && json_error_code(&error) == json_error_numeric_overflow) {
        handle = json_loadb(text.data(), text.size(), flags | JSON_DECODE_INT_AS_REAL, &error);
    }
    if (handle == nullptr) {
        // For most failed allocations jansson gives no message at all.
        if (error.text[0] == '\0' || json_error_code(&error) == json_error_out_of_memory) throw OutOfMemory();
        throw ParseError(cause_without_quote(error.text), error.line,
                         static_cast<std::size_t>(error.position));
    }
    Value value = Value::adopt(handle);
    if (is_nested_deeper(value, options.max_depth))
        throw ParseError("nested more than " + std::to_string(options.max_depth) + " levels deep");
    return value;
}

Value array(std::initializer_list<Value> items) {
    Value result = Value::adopt(json_array());
    for (const Value& item : items) result.push(item);
    return result;
}

Value object(std::initializer_list<Member> members) {
    Value result = Value::adopt(json_object());
    for (const Member& member : members) result.set(member.key, member.value);
    return result;
}

Value Value::adopt(json_t* handle) {
    if (handle == nullptr) throw OutOfMemory();
    Value result;
    result.handle_ = handle;
    return result;
}

Value Value::refer_to(json_t* handle) {
    return handle == nullptr ? Value() : adopt(json_incref(handle));
}

Value Value::from_integer(std::int64_t number) {
    return adopt(json_integer(number));
}

json_t* Value::handle() const {
    return handle_ == nullptr ? json_null() : handle_;
}

Value::Value(bool flag) : handle_(json_boolean(flag)) {}

Value::Value(double number) : Value(std::isfinite(number) ? adopt(json_real(number)) : Value()) {}

Value::Value(std::string_view text) {
    const std::string valid = valid_utf8(text);
    *this = adopt(json_stringn_nocheck(valid.data(), valid.size()));
}

Value::Value(const Value& other) noexcept : handle_(json_incref(other.handle_)) {}

Value& Value::operator=(Value other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

Value::~Value() {
    json_decref(handle_);
}

bool Value::is_null() const {
    return json_is_null(handle());
}

bool Value::is_array() const {
    return json_is_array(handle_);
}

bool Value::is_object() const {
    return json_is_object(handle_);
}

std::optional<bool> Value::as_bool() const {
    if (!json_is_boolean(handle_)) return std::nullopt;
    return json_is_true(handle_);
}

std::optional<std::int64_t> Value::as_integer() const {
    if (json_is_integer(handle_)) return json_integer_value(handle_);
    const auto number = as_number();
    if (!number || std::abs(*number) > 0x1p53 || std::trunc(*number) != *number) return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

std::optional<double> Value::as_number() const {
    if (!json_is_number(handle_)) return std::nullopt;
    return json_number_value(handle_);
}

std::optional<std::string_view> Value::as_string() const {
    if (!json_is_string(handle_)) return std::nullopt;
    return std::string_view(json_string_value(handle_), json_string_length(handle_));
}

std::size_t Value::size() const {
    return is_array() ? json_array_size(handle_) : json_object_size(handle_);
}

bool Value::contains(std::string_view key) const {
    return json_object_get(handle_, std::string(key).c_str()) != nullptr;
}

Value Value::operator[](std::string_view key) const {
    return refer_to(json_object_get(handle_, std::string(key).c_str()));
}

Value Value::operator[](std::size_t index) const {
    return refer_to(json_array_get(handle_, index));
}

std::vector<Value> Value::items() const {
    std::vector<Value> result;
    result.reserve(json_array_size(handle_));
    for (std::size_t i = 0; i < json_array_size(handle_); ++i) result.push_back((*this)[i]);
    return result;
}

std::vector<Member> Value::members() const {
    std::vector<Member> result;
    for (void* at = json_object_iter(handle_); at != nullptr; at = json_object_iter_next(handle_, at)) {
        result.push_back({json_object_iter_key(at), refer_to(json_object_iter_value(at))});
    }
    return result;
}

Value& Value::set(std::string_view key, const Value& value) {
    if (json_object_set_nocheck(handle_, valid_utf8(key).c_str(), value.handle()) != 0) {
        throw std::logic_error("set() needs a JSON object");
    }
    return *this;
}

Value& Value::push(const Value& value) {
    if (json_array_append(handle_, value.handle()) != 0) throw std::logic_error("push() needs a JSON array");
    return *this;
}

std::string Value::dump(int indent) const {
    const std::size_t layout = indent > 0 ? JSON_INDENT(indent) : JSON_COMPACT;
    const std::unique_ptr<char, void (*)(void*)> text(
        json_dumps(handle(), JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | layout), std::free);
    if (!text) throw OutOfMemory();
    return text.get();
}

bool Value::operator==(const Value& other) const {
    return json_equal(handle(), other.handle()) != 0;
}

}  // namespace ccminer::json
