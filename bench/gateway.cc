/* What a gateway does for each packet beside opening it, and the whole of
 * examples/packets/gateway.c. */
#include <aglar.h>

#include <algorithm>
#include <cstring>

#include "packets.h"

extern "C" {
#include "../examples/packets/gateway.h"
}

namespace
{

using benchmark::State;

/* Tags of 16 bytes, under a key for each packet or one for all. */
void mac(State &state, const aglar_hash_algorithm *xof, bool batch, bool one_key)
{
    Packets packets(state);
    std::vector<aglar_keyed_message> messages(Packets::count);

    for (size_t i = 0; i < Packets::count; i++) {
        Packets::Packet &p = packets.all[i];
        messages[i] = {p.sealed,    16, p.data, p.size, packets.all[one_key ? 0 : i].key,
                       sizeof p.key};
    }
    Packets::measure(state, [&] {
        return batch ? aglar_mac_batch(xof, messages.data(), messages.size()) == AGLAR_OK
                     : std::all_of(messages.begin(), messages.end(),
                                   [&](const aglar_keyed_message &m) {
                                       return aglar_mac(xof, m.out, m.out_len, m.in, m.in_len,
                                                        m.key, m.key_len) == AGLAR_OK;
                                   });
    });
}

/* The first packet that a device sends, in `sealed`. */
bool seal_as_device(Packets::Packet &p, uint32_t id, const gateway &to)
{
    const std::string name = "device " + std::to_string(id);
    const auto derive = [&](size_t size, const std::string &info, const uint8_t *from) {
        uint8_t key[DEVICE_KEY_SIZE];
        std::memcpy(key, from, sizeof key);
        return aglar_derive_key(&aglar_xoesch256, p.key, size,
                                reinterpret_cast<const uint8_t *>(info.data()), info.size(), key,
                                sizeof key) == AGLAR_OK;
    };

    put32(p.nonce, id);
    put32(p.nonce + 4, 1);
    std::memcpy(p.sealed, p.nonce, PACKET_HEADER);
    return derive(DEVICE_KEY_SIZE, name, to.master_key) &&
           derive(AGLAR_SCHWAEMM256_128_KEY_SIZE, "uplink", p.key) &&
           aglar_aead_encrypt(&aglar_schwaemm256_128, p.sealed + PACKET_HEADER, p.data, p.size,
                              p.nonce, PACKET_HEADER, p.nonce, p.key) == AGLAR_OK;
}

/* Each turn also copies the packets, as a socket would, and forgets their counters. */
void whole_path(State &state)
{
    constexpr uint32_t ids_apart = 39;
    Packets sent(state);
    Packets arrived(state);
    std::vector<uint32_t> received(Packets::count * ids_apart);
    std::vector<gateway_packet> packets(Packets::count);
    gateway self = {{1}, received.data(), received.size()};
    bool ok = true;

    for (uint32_t i = 0; i < Packets::count; i++) {
        ok = ok && seal_as_device(sent.all[i], i * ids_apart, self);
        packets[i] = {arrived.all[i].sealed, sent.all[i].size + PACKET_OVERHEAD, false};
    }
    Packets::measure(state, [&] {
        for (size_t i = 0; i < Packets::count; i++) {
            std::memcpy(packets[i].bytes, sent.all[i].sealed, packets[i].len);
            received[i * ids_apart] = 0;
        }
        gateway_open(&self, packets.data(), packets.size());
        return ok && std::all_of(packets.begin(), packets.end(),
                                 [](const gateway_packet &p) { return p.accepted; });
    });
}

[[maybe_unused]] const bool registered = [] {
    for (const aglar_hash_algorithm *xof : {&aglar_xoesch256, &aglar_ascon_xof128}) {
        const std::string name = aglar_hash_name(xof);
        add_packet_sizes(name + "/mac-packets-singly",
                         [=](State &s) { mac(s, xof, false, false); });
        add_packet_sizes(name + "/mac-packets", [=](State &s) { mac(s, xof, true, false); });
        add_packet_sizes(name + "/mac-packets-one-key", [=](State &s) { mac(s, xof, true, true); });
    }
    add_packet_sizes("gateway/open-packets", whole_path);
    return true;
}();

} // namespace
