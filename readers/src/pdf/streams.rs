//! A trial unpacking, since the parser neither limits a stream's size nor reads its checksum.

use std::io::{ErrorKind, Read};

use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::object::dict::keys::{EMBEDDED_FILE, IMAGE, SUBTYPE, TYPE};
use hayro_interpret::hayro_syntax::object::{Name, Object};
use hayro_interpret::hayro_syntax::{Filter, Pdf};

use super::DAMAGED;
use crate::{MAX_BYTES, ReadError};

pub fn check(pdf: &Pdf) -> Result<(), ReadError> {
    let mut allowance = MAX_BYTES;
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        let is = |key, value: &[u8]| stream.dict().get::<Name>(key).is_some_and(|name| *name == *value);
        // Pictures and attachments are never unpacked. The cross-reference table was read already.
        if is(SUBTYPE, IMAGE) || is(TYPE, EMBEDDED_FILE) || is(TYPE, b"XRef") || is(TYPE, b"Metadata") {
            continue;
        }
        let mut data = stream.raw_data();
        for _ in stream.filters().iter().take_while(|filter| matches!(filter, Filter::FlateDecode)) {
            let mut unpacked = Vec::new();
            let result = ZlibDecoder::new(&*data).take(allowance + 1).read_to_end(&mut unpacked);
            allowance = allowance.checked_sub(unpacked.len() as u64).ok_or(ReadError::TooLargeUnpacked)?;
            // Some writers leave the checksum off.
            if result.is_err_and(|error| error.kind() != ErrorKind::UnexpectedEof) {
                return Err(DAMAGED);
            }
            data = unpacked.into();
        }
    }
    Ok(())
}
