// Whether this build runs under AddressSanitizer or ThreadSanitizer.
#ifndef VN_CORE_SANITISER_H
#define VN_CORE_SANITISER_H

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define VN_IS_SANITISED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define VN_IS_SANITISED 1
#endif
#endif

#ifndef VN_IS_SANITISED
#define VN_IS_SANITISED 0
#endif

#endif
