//! Compression of records and logs.

use std::io::{self, Read};

use zstd::bulk::Compressor;
use zstd::zstd_safe::CParameter;

/// Records are mostly noise drawn from a few symbols: higher levels gain little on them.
const LEVEL: i32 = 1;

/// No record unpacks to more, whatever a forged one claims.
const MAX_UNPACKED: u64 = 1 << 32;

/// Compresses one thing after another, with a checksum on each.
pub(crate) struct Packer(Compressor<'static>);

impl Packer {
    pub(crate) fn new() -> io::Result<Self> {
        let mut compressor = Compressor::new(LEVEL)?;
        compressor.set_parameter(CParameter::ChecksumFlag(true))?;
        Ok(Self(compressor))
    }

    pub(crate) fn pack(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut packed = self.0.compress(bytes)?;
        packed.shrink_to_fit();
        Ok(packed)
    }
}

pub(crate) fn unpack(packed: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    zstd::Decoder::with_buffer(packed)?.take(MAX_UNPACKED).read_to_end(&mut bytes)?;
    Ok(bytes)
}
