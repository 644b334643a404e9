"""Cut the power at each write of a save to FAT. The old state or the new must then load."""

import vfs

import micrograd_pure as mp


class Card:
    """A block device in memory, which forgets all writes after the first `lasts`."""

    def __init__(self, data):
        self.data, self.lasts, self.writes = bytearray(data), 10**9, 0

    def readblocks(self, block, buffer):
        buffer[:] = self.data[512 * block : 512 * block + len(buffer)]

    def writeblocks(self, block, buffer):
        self.writes += 1
        if self.writes == self.lasts + 1:
            self.left = bytes(self.data)
        self.data[512 * block : 512 * block + len(buffer)] = buffer

    def ioctl(self, request, argument):
        return {4: len(self.data) // 512, 5: 512}.get(request, 0)


def on_card(card, work):
    vfs.mount(vfs.VfsFat(card), "/card")
    try:
        return work()
    finally:
        vfs.umount("/card")


def save(version):
    mp.save({"w": mp.full((200,), version)}, "/card/model")


def cuts(data, version):
    """What is on the card after a cut at each write of a save, and after no cut."""
    for lasts in range(1000):
        card = Card(data)
        card.lasts = lasts
        on_card(card, lambda: save(version))
        yield getattr(card, "left", card.data)
        if card.writes <= lasts:
            return


def version_on(data):
    return on_card(Card(data), lambda: mp.load("/card/model")["w"][-1])


card = Card(bytes(512 * 100))
vfs.VfsFat.mkfs(card)
on_card(card, lambda: save(1.0))
seen = set()
for once in cuts(card.data, 2.0):
    first = version_on(once)
    for twice in cuts(once, 3.0):  # the power fails again, in the very next save
        seen.add((first, version_on(twice)))
print(sorted(seen))
