#pragma once

namespace proofsheet {

/// Which frame the annotations of an image with an EXIF orientation are in: the one that matches
/// the declared size, and where that does not tell, upright.
struct ExifFrame {
    /// Where the size does not tell, as stored.
    bool isStoredByDefault = false;
    /// The other one, whichever was chosen.
    bool isSwitched = false;
};

} // namespace proofsheet
