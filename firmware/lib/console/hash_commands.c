/* sha256 and expand_xmd. */

#include "console/request.h"
#include "litepair/bls12_381.h"

void lp_command_sha256(request *request) {
    token message = request->arguments[0];
    if (lp_parse_bytes(&message, "MSG")) {
        uint8_t digest[LP_SHA256_BYTES];
        lp_sha256(message.text, message.length, digest);
        lp_put("ok");
        lp_put_hex("out", digest, sizeof digest, 1);
        lp_end_line();
    }
}

void lp_command_expand_xmd(request *request) {
    token text = request->arguments[0], tag = request->arguments[1];
    uint32_t length;
    if (!lp_parse_bytes(&text, "MSG") || !lp_parse_bytes(&tag, "DST") ||
        !lp_parse_count(request->arguments[2], "LENGTH", LP_MAX_EXPANSION_BYTES, &length)) {
        return;
    }
    lp_message message;
    lp_expansion expansion;
    lp_message_of(&message, lp_bytes_of(text));
    if (lp_expansion_start(&expansion, &message, lp_bytes_of(tag), length) != LP_OK) {
        lp_fail("bad_length", "DST", " must not be empty");
        return;
    }
    lp_put("ok out=");
    for (uint8_t byte; length > 0; length--) {
        lp_expansion_read(&expansion, &byte, 1);
        lp_put_bytes(&byte, 1);
    }
    lp_end_line();
}
