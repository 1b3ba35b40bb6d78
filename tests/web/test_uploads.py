"""The server's store of uploads."""

from types import SimpleNamespace

from bot.web.uploads import UploadStore


def test_store_evicts_the_least_recently_used_uploads_past_its_size():
    store = UploadStore(max_bytes=100)
    uploads = [SimpleNamespace(byte_count=byte_count) for byte_count in (40, 30, 20, 45)]
    upload_ids = [store.add(upload) for upload in uploads[:3]]
    store.get(upload_ids[0])
    upload_ids.append(store.add(uploads[3]))
    assert [store.get(upload_id) for upload_id in upload_ids] == [uploads[0], None, None, uploads[3]]
