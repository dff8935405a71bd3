/** The font packages that are fetched on first use, each with its version and its tarball's hash. */
export const PINS: Record<string, { version: string; integrity: string }> = {
  '@fontsource-variable/inter': {
    version: '6.0.1',
    integrity:
      'sha512-VFakf7imBMTVCdtuReS2pq/Bg7oD+aN6iEl50LgA9Xtw8+IiI94JDRfTNhzbtSrOB5a30GddSB0xLOxqvaa8Hw==',
  },
  '@fontsource-variable/noto-sans-sc': {
    version: '5.3.2',
    integrity:
      'sha512-mb8U97YKhpQdxfVJMRQr0jVWtP5yXObNSHzKTQ4NzwOd/A20pi0cOl1UFX1ZffqQ+HkBu/WplAZtMN/yjh4P8A==',
  },
  '@fontsource-variable/noto-sans-tc': {
    version: '5.3.2',
    integrity:
      'sha512-aNag5M9caPp/WveA3mzC3fjGBDDPoQmV20lDEk9QuXqEb9q7iEyVM095J2RZ8tyagcJVPfShAyKeOHbeljQVBw==',
  },
  '@fontsource-variable/noto-sans-jp': {
    version: '5.3.2',
    integrity:
      'sha512-cTSTDvPrhRmsn1Ks55chkQ364Tem6a0MVrFhgscMPf62CP6+vK27s3mLSZMyB0hwte7HafZ+g1EBtltPZGaJIA==',
  },
  '@fontsource-variable/noto-sans-kr': {
    version: '5.3.2',
    integrity:
      'sha512-WdxYhoZ76gVkTyqsRN+9nC+IkfVbeTRmg0lLkm+e7WW4h4bs2wKlRYb8nbbQqKCe+MMwQcYvNgI2vT7lVEsDcw==',
  },
  '@fontsource-variable/noto-sans-arabic': {
    version: '5.3.0',
    integrity:
      'sha512-Rz8+DBzza3//cmN+DBQajJhx3x+Dx12eUgnQsTOgPWbOT0+In6APmE8z4I/QQnUWfAx+s8l93+60qDT5vJH1sA==',
  },
  '@fontsource-variable/noto-sans-hebrew': {
    version: '5.3.0',
    integrity:
      'sha512-jGIZ2EOCTtT1ZhLthz6nEpPXGMniSPI/0tv5CDFDZ7MPYyoj6FskW7WJ0YTyesFADdzjx7F2Pg5W1PWD6y9UFw==',
  },
  '@fontsource-variable/noto-sans-thai': {
    version: '5.3.0',
    integrity:
      'sha512-jHEC1vo8gD09GKf8jtH1IMoPqWmQQSKH3gkyD3ibCIMEkVpEqJ9NJ2c181VHKbTHXc7Wu9CbuBU3yjQNvpbEbw==',
  },
  '@fontsource-variable/noto-sans-devanagari': {
    version: '5.3.0',
    integrity:
      'sha512-52XBcJS3jRvZ5ugFXJvdKgffXPYnN08LeodXkgCbepOdMKVRVTQu1yj071cq8S3zmUwT6w6XKKXRSQlQkwwNNg==',
  },
  '@fontsource-variable/noto-serif-sc': {
    version: '5.3.1',
    integrity:
      'sha512-aIHcBaL13QctVaJFeT6wqfgO9Rq/cNtD5g2ob4ze59fYPYwacGthnIrHBe83kDpMEB/k6VGtGc6fS99RImcoSQ==',
  },
  '@fontsource-variable/noto-serif-tc': {
    version: '5.3.1',
    integrity:
      'sha512-IW3Pydbc5NWA5JNPyk2SST3x85STRtakYXs4HQKU2cv3xB4Y192z1OV2z09XOS9TcZckbPPzagpQ1lgeBjSFNw==',
  },
  '@fontsource-variable/noto-serif-jp': {
    version: '5.3.1',
    integrity:
      'sha512-quU5uIezSqZFgPaDDI2C3hQfIJHzyXVYuvMZsDDF++og8yechsAwcmCkLLdofPboUB1xHOWV3xohJyIVBi3b4g==',
  },
  '@fontsource-variable/noto-serif-kr': {
    version: '5.3.1',
    integrity:
      'sha512-cf29V+FWfw7/9dyzwCK6zKmf0z7XkdPPoq5UxgczmjZkV3RW1mr02/1LbEsRtiCKagRgVCb9/wQ+uYci1KzRMg==',
  },
  '@fontsource-variable/noto-naskh-arabic': {
    version: '5.3.0',
    integrity:
      'sha512-Ot0G5iln5MeLPKp1WNt6AGi4KHbPIVm0GEow2ED6rZ+8Rao+OuswhX4D+RPerc3aQ6teneLdqXSL8VPGorJvGg==',
  },
  '@fontsource/noto-color-emoji': {
    version: '5.3.2',
    integrity:
      'sha512-rO15sQ45Dc28hMAMz1X1oSOWxcbqNL+CiHHJ7JPn1gmfiGIuR/QyLuHqBrXivSYHsHVTXGT/m6/DuQ42s5xQkw==',
  },
  '@fontsource/noto-sans-symbols-2': {
    version: '5.3.0',
    integrity:
      'sha512-hFnEnIXOIgLLJ61SO9icRXKoS+LSWoq7ZqKJQ/NaQR7ptdC6+7yW4ci6EuXgsS1S9JmWpciX6w0AFZkU1DKn1A==',
  },
  '@fontsource-variable/noto-sans-symbols': {
    version: '5.3.0',
    integrity:
      'sha512-DIyQrT0pfYxsHAhDRHTWZ/GG7RsS6IP5e32iBaX2TIutf2ZwSiNCK2fIZ+O94A8uKv64Oepravc2mUeWDZVdkg==',
  },
  '@fontsource/noto-sans-math': {
    version: '5.3.0',
    integrity:
      'sha512-CzodkZ4R2VC73rqbNbVpiI94fXZJLFEMNBTAM3DFadjAKrjLQ2Fr+s2yM2c5uS+frBZ2IM+LyMo6COhAzV7hCA==',
  },
};
