#pragma once

#include <filesystem>

#include "engine/measure/contact_list.hpp"

namespace balls {

/// NumPy's arrays if the name ends in .npz, and otherwise CSV. The file appears whole or not at all.
void writeContacts(const std::filesystem::path& path, const ContactList& contacts);

}  // namespace balls
